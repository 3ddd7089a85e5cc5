// SPDX-License-Identifier: GPL-2.0
/* Taking, releasing and destroying locks, wrongly and rightly. */

#include <linux/rwsem.h>
#include <linux/semaphore.h>

#include "bugs.h"

struct box {
	int number;
	struct mutex mutex;
	spinlock_t lock;
};

static void double_mutex(void)
{
	static DEFINE_MUTEX(twice);	/* shows: double_mutex */

	mutex_lock(&twice);	/* shows: double_mutex */
	rescue(force_mutex, &twice);
	mutex_lock(&twice);	/* shows: double_mutex */
	mutex_unlock(&twice);
}
BUG_CASE(double_mutex, "double-lock", "own holder", LOCKDEP_TOO, rescue_wait);

static void double_mutex_of_core(void)
{
	static DEFINE_MUTEX(mutex);

	core_mutex_lock(&mutex);
	rescue(force_mutex, &mutex);
	if (!mutex_lock_interruptible(&mutex))	/* shows: double_mutex_of_core */
		mutex_unlock(&mutex);
}
BUG_CASE(double_mutex_of_core, "double-lock", "own holder", LOCKDEP_TOO, rescue_wait);

static void double_spinlock(void)
{
	struct box *box = kzalloc(sizeof(*box), GFP_SURE);

	spin_lock_init(&box->lock);	/* shows: double_spinlock */
	spin_lock(&box->lock);	/* shows: double_spinlock */
	rescue(force_spinlock, &box->lock);
	spin_lock(&box->lock);	/* shows: double_spinlock */
	spin_unlock(&box->lock);
	preempt_enable();
	rescue_wait();
	kfree(box);
}
BUG_CASE(double_spinlock, "double-lock", "own holder", LOCKDEP_TOO);

static void write_under_read(void)
{
	static DEFINE_RWLOCK(rwlock);

	read_lock(&rwlock);	/* shows: write_under_read */
	rescue(force_read_rwlock, &rwlock);
	write_lock(&rwlock);	/* shows: write_under_read */
	write_unlock(&rwlock);
	preempt_enable();
}
BUG_CASE(write_under_read, "double-lock", "own holder", LOCKDEP_TOO, rescue_wait);

static void read_under_write(void)
{
	static DECLARE_RWSEM(rwsem);

	down_write(&rwsem);	/* shows: read_under_write */
	rescue(force_write_rwsem, &rwsem);
	down_read(&rwsem);	/* shows: read_under_write */
	up_read(&rwsem);
}
BUG_CASE(read_under_write, "double-lock", "own holder", LOCKDEP_TOO, rescue_wait);

static DEFINE_SPINLOCK(interrupted_lock);

static enum hrtimer_restart take_interrupted(struct hrtimer *timer)
{
	spin_lock(&interrupted_lock);	/* shows: interrupt_of_holder */
	spin_unlock(&interrupted_lock);
	return HRTIMER_NORESTART;
}

static void interrupt_of_holder(void)
{
	spin_lock(&interrupted_lock);	/* shows: interrupt_of_holder */
	rescue(force_spinlock, &interrupted_lock);
	in_hrtimer(take_interrupted);
	preempt_enable();
}
BUG_CASE(interrupt_of_holder, "double-lock", "interrupt of its holder", LOCKDEP_TOO, rescue_wait);

static void unlock_free_mutex(void)
{
	static DEFINE_MUTEX(mutex);

	mutex_unlock(&mutex);	/* shows: unlock_free_mutex */
}
BUG_CASE(unlock_free_mutex, "bad-unlock", "not held", LOCKDEP_TOO);

static void unlock_twice(void)
{
	static DEFINE_SPINLOCK(lock);

	preempt_disable();
	spin_lock(&lock);
	spin_unlock(&lock);
	spin_unlock(&lock);	/* shows: unlock_twice */
}
BUG_CASE(unlock_twice, "bad-unlock", "not held", LOCKDEP_TOO);

static DEFINE_MUTEX(foreign_mutex);
static DECLARE_RWSEM(foreign_rwsem);

static void unlock_foreign_mutex(struct work_struct *work)
{
	mutex_unlock(&foreign_mutex);	/* shows: mutex_of_another */
}

static void mutex_of_another(void)
{
	mutex_lock(&foreign_mutex);	/* shows: mutex_of_another */
	in_work(unlock_foreign_mutex);
}
BUG_CASE(mutex_of_another, "bad-unlock", "another owner", LOCKDEP_TOO);

static void unlock_foreign_rwsem(struct work_struct *work)
{
	up_read(&foreign_rwsem);	/* shows: reader_of_another */
}

static void reader_of_another(void)
{
	down_read(&foreign_rwsem);	/* shows: reader_of_another */
	in_work(unlock_foreign_rwsem);
}
BUG_CASE(reader_of_another, "bad-unlock", "another owner", LOCKDEP_TOO);

static void wrong_mode_rwsem(void)
{
	struct rw_semaphore rwsem;

	init_rwsem(&rwsem);	/* shows: wrong_mode_rwsem */
	down_read(&rwsem);	/* shows: wrong_mode_rwsem */
	up_write(&rwsem);	/* shows: wrong_mode_rwsem */
	init_rwsem(&rwsem);
}
BUG_CASE(wrong_mode_rwsem, "bad-unlock", "held for reading", LOCKDEP_SILENT);

static void wrong_mode_rwlock(void)
{
	rwlock_t rwlock;

	rwlock_init(&rwlock);
	write_lock(&rwlock);	/* shows: wrong_mode_rwlock */
	read_unlock(&rwlock);	/* shows: wrong_mode_rwlock */
	rwlock_init(&rwlock);
}
BUG_CASE(wrong_mode_rwlock, "bad-unlock", "held for writing", LOCKDEP_SILENT);

static void free_locked(void)
{
	struct box *box = kzalloc(sizeof(*box), GFP_SURE);

	mutex_init(&box->mutex);	/* shows: free_locked */
	mutex_lock(&box->mutex);	/* shows: free_locked */
	kfree(box);	/* shows: free_locked */
}
BUG_CASE(free_locked, "destroy-locked", "freed", LOCKDEP_TOO);

static struct box *doomed_box;

static void free_doomed(struct work_struct *work)
{
	core_kfree(doomed_box);
}

static void freed_by_core(void)
{
	doomed_box = kzalloc(sizeof(*doomed_box), GFP_SURE);
	mutex_init(&doomed_box->mutex);	/* shows: freed_by_core */
	mutex_lock(&doomed_box->mutex);	/* shows: freed_by_core */
	in_work(free_doomed);
}
BUG_CASE(freed_by_core, "destroy-locked", "freed", LOCKDEP_TOO);

static void make_box(void *box)
{
	mutex_init(&((struct box *)box)->mutex);
}

static noinline void lock_while_freed(slab_flags_t flags)
{
	struct kmem_cache *cache = kmem_cache_create("bugs", sizeof(struct box), 0, flags, make_box);
	struct box *keeper = kmem_cache_alloc(cache, GFP_SURE);

	doomed_box = kmem_cache_alloc(cache, GFP_SURE);
	mutex_init(&doomed_box->mutex);
	mutex_lock(&doomed_box->mutex);	/* shows: freed_from_cache */
	in_work(free_doomed);
	core_mutex_unlock(&doomed_box->mutex);
	kmem_cache_free(cache, keeper);
	kmem_cache_destroy(cache);
}

/* The other object stands for the RCU read section that would keep the slab. */
static void typesafe_freed_while_held(void)
{
	lock_while_freed(SLAB_TYPESAFE_BY_RCU);
}
CORRECT_CASE(typesafe_freed_while_held, LOCKDEP_SILENT);

static void freed_from_cache(void)
{
	lock_while_freed(0);
}
BUG_CASE(freed_from_cache, "destroy-locked", "freed", LOCKDEP_SILENT);

static void reinitialise_spinlock(void)
{
	static DEFINE_SPINLOCK(lock);

	spin_lock(&lock);	/* shows: reinitialise_spinlock */
	spin_lock_init(&lock);	/* shows: reinitialise_spinlock */
	preempt_enable();
}
BUG_CASE(reinitialise_spinlock, "destroy-locked", "initialised again", LOCKDEP_TOO);

static void destroy_mutex(void)
{
	struct mutex mutex;

	mutex_init(&mutex);
	mutex_lock(&mutex);	/* shows: destroy_mutex */
	mutex_destroy(&mutex);	/* shows: destroy_mutex */
	mutex_unlock(&mutex);
}
BUG_CASE(destroy_mutex, "destroy-locked", "destroyed", LOCKDEP_TOO);

static void try_held_locks(void)
{
	static DEFINE_MUTEX(mutex);
	static DEFINE_SPINLOCK(lock);

	mutex_lock(&mutex);
	WARN_ON(mutex_trylock(&mutex));
	mutex_unlock(&mutex);
	spin_lock(&lock);
	WARN_ON(spin_trylock(&lock));
	spin_unlock(&lock);
	if (spin_trylock(&lock))
		spin_unlock(&lock);
}
CORRECT_CASE(try_held_locks, LOCKDEP_SILENT);

static void downgrade(void)
{
	static DECLARE_RWSEM(rwsem);

	down_write(&rwsem);
	downgrade_write(&rwsem);
	up_read(&rwsem);
}
CORRECT_CASE(downgrade, LOCKDEP_SILENT);

static void shared_with_core(void)
{
	static DEFINE_MUTEX(mutex);
	static DEFINE_SPINLOCK(lock);
	int i;

	for (i = 0; i < 2; i++) {
		core_mutex_lock(&mutex);
		mutex_unlock(&mutex);
		mutex_lock(&mutex);
		core_mutex_unlock(&mutex);
		core_spin_lock(&lock);
		spin_unlock(&lock);
		spin_lock(&lock);
		core_spin_unlock(&lock);
	}
	usleep_range(10, 20);
}
CORRECT_CASE(shared_with_core, LOCKDEP_SILENT);

static DECLARE_RWSEM(passed_rwsem);
static struct semaphore passed_semaphore = __SEMAPHORE_INITIALIZER(passed_semaphore, 1);

static void take_passed(struct work_struct *work)
{
	down_read_non_owner(&passed_rwsem);
	down(&passed_semaphore);
}

static void released_by_another(void)
{
	in_work(take_passed);
	up(&passed_semaphore);
	up_read_non_owner(&passed_rwsem);
}
CORRECT_CASE(released_by_another, LOCKDEP_SILENT);

/* The copy looks held, and is where a lock was before. */
static void copy_then_initialise(void)
{
	struct box *boxes = kcalloc(2, sizeof(*boxes), GFP_SURE);

	mutex_init(&boxes[0].mutex);
	mutex_init(&boxes[1].mutex);
	mutex_lock(&boxes[0].mutex);
	boxes[1] = boxes[0];
	mutex_init(&boxes[1].mutex);
	mutex_unlock(&boxes[0].mutex);
	memset(boxes, 0x6b, 2 * sizeof(*boxes));
	kfree(boxes);
}
CORRECT_CASE(copy_then_initialise, LOCKDEP_SILENT);

#define MANY 24

static void many_at_once(void)
{
	static DEFINE_MUTEX(outer);
	static spinlock_t locks[MANY];
	int i;

	mutex_lock(&outer);
	for (i = 0; i < MANY; i++)
		spin_lock_init(&locks[i]);
	for (i = 0; i < MANY; i++)
		spin_lock_nest_lock(&locks[i], &outer);
	for (i = 0; i < MANY; i++)
		spin_unlock(&locks[i]);
	mutex_unlock(&outer);
}
CORRECT_CASE(many_at_once, LOCKDEP_SILENT);
