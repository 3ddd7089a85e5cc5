// SPDX-License-Identifier: GPL-2.0
/* Each lock that ksan models, in each of its forms. */

#include <linux/cleanup.h>
#include <linux/mutex.h>
#include <linux/refcount.h>
#include <linux/rwsem.h>
#include <linux/sched.h>
#include <linux/semaphore.h>
#include <linux/seqlock.h>
#include <linux/spinlock.h>
#include <linux/wait.h>

/* It needs cpu_relax(), and does not include it. */
#include <linux/bit_spinlock.h>

#include "once.h"

static DEFINE_SPINLOCK(plain_lock);
SECTIONS(spinlock, spin_lock(&plain_lock), spin_unlock(&plain_lock),
	 spin_until(spin_trylock(&plain_lock)), spin_unlock(&plain_lock));

static DEFINE_SPINLOCK(bh_lock);
SECTIONS(spinlock_bh, spin_lock_bh(&bh_lock), spin_unlock_bh(&bh_lock),
	 spin_until(spin_trylock_bh(&bh_lock)), spin_unlock_bh(&bh_lock));

static DEFINE_SPINLOCK(irq_lock);
SECTIONS(spinlock_irq, spin_lock_irq(&irq_lock), spin_unlock_irq(&irq_lock),
	 spin_until(spin_trylock_irq(&irq_lock)), spin_unlock_irq(&irq_lock));

static DEFINE_RAW_SPINLOCK(raw_lock);
static unsigned long raw_flags[2];
SECTIONS(raw_spinlock_irqsave, raw_spin_lock_irqsave(&raw_lock, raw_flags[0]),
	 raw_spin_unlock_irqrestore(&raw_lock, raw_flags[0]),
	 spin_until(raw_spin_trylock_irqsave(&raw_lock, raw_flags[1])),
	 raw_spin_unlock_irqrestore(&raw_lock, raw_flags[1]));

static DEFINE_RWLOCK(rwlock);
SECTIONS(rwlock, write_lock(&rwlock), write_unlock(&rwlock), read_lock(&rwlock),
	 read_unlock(&rwlock));

static DEFINE_RWLOCK(tried_rwlock);
SECTIONS(rwlock_try, spin_until(write_trylock(&tried_rwlock)), write_unlock(&tried_rwlock),
	 spin_until(read_trylock(&tried_rwlock)), read_unlock(&tried_rwlock));

static DEFINE_RWLOCK(irq_rwlock);
SECTIONS(rwlock_irq_bh, write_lock_irq(&irq_rwlock), write_unlock_irq(&irq_rwlock),
	 read_lock_bh(&irq_rwlock), read_unlock_bh(&irq_rwlock));

static DEFINE_MUTEX(plain_mutex);
SECTIONS(mutex, mutex_lock(&plain_mutex), mutex_unlock(&plain_mutex),
	 sleep_until(mutex_trylock(&plain_mutex)), mutex_unlock(&plain_mutex));

static DEFINE_MUTEX(signal_mutex);
SECTIONS(mutex_interruptible, expect(!mutex_lock_interruptible(&signal_mutex)),
	 mutex_unlock(&signal_mutex), expect(!mutex_lock_killable(&signal_mutex)),
	 mutex_unlock(&signal_mutex));

static DEFINE_MUTEX(io_mutex);
SECTIONS(mutex_io_nested, mutex_lock_io(&io_mutex), mutex_unlock(&io_mutex),
	 mutex_lock_nested(&io_mutex, SINGLE_DEPTH_NESTING), mutex_unlock(&io_mutex));

static DECLARE_RWSEM(rwsem);
SECTIONS(rwsem, down_write(&rwsem), up_write(&rwsem), down_read(&rwsem), up_read(&rwsem));

static DECLARE_RWSEM(tried_rwsem);
SECTIONS(rwsem_try, sleep_until(down_write_trylock(&tried_rwsem)), up_write(&tried_rwsem),
	 sleep_until(down_read_trylock(&tried_rwsem)), up_read(&tried_rwsem));

static DECLARE_RWSEM(signal_rwsem);
SECTIONS(rwsem_killable, expect(!down_write_killable(&signal_rwsem)), up_write(&signal_rwsem),
	 expect(!down_read_interruptible(&signal_rwsem)), up_read(&signal_rwsem));

static struct semaphore plain_sem = __SEMAPHORE_INITIALIZER(plain_sem, 1);
SECTIONS(semaphore, down(&plain_sem), up(&plain_sem), sleep_until(!down_trylock(&plain_sem)),
	 up(&plain_sem));

static struct semaphore signal_sem = __SEMAPHORE_INITIALIZER(signal_sem, 1);
SECTIONS(semaphore_timeout, expect(!down_interruptible(&signal_sem)), up(&signal_sem),
	 expect(!down_timeout(&signal_sem, PATIENCE)), up(&signal_sem));

static unsigned long lock_bits;
SECTIONS(bit_lock, sleep_until(!test_and_set_bit_lock(3, &lock_bits)),
	 clear_bit_unlock(3, &lock_bits), sleep_until(!test_and_set_bit(3, &lock_bits)),
	 expect(test_and_clear_bit(3, &lock_bits)));

static unsigned long spin_bits;
SECTIONS(bit_spinlock, bit_spin_lock(0, &spin_bits), bit_spin_unlock(0, &spin_bits),
	 spin_until(bit_spin_trylock(0, &spin_bits)), __bit_spin_unlock(0, &spin_bits));

static atomic_t atomic_lock;
SECTIONS(atomic_lock, sleep_until(!atomic_cmpxchg_acquire(&atomic_lock, 0, 1)),
	 atomic_set_release(&atomic_lock, 0), sleep_until(atomic_add_unless(&atomic_lock, 1, 1)),
	 atomic_dec_return(&atomic_lock));

static DEFINE_SEQLOCK(seqlock);
SECTIONS(seqlock_exclusive, write_seqlock(&seqlock), write_sequnlock(&seqlock),
	 read_seqlock_excl(&seqlock), read_sequnlock_excl(&seqlock));

static DECLARE_WAIT_QUEUE_HEAD(locked_queue);
SECTIONS(wait_queue_lock, spin_lock_irq(&locked_queue.lock), spin_unlock_irq(&locked_queue.lock),
	 spin_lock_irq(&locked_queue.lock), spin_unlock_irq(&locked_queue.lock));

static DEFINE_MUTEX(scoped_mutex);
static int scoped_data __used;

static void update_guarded(void)
{
	guard(mutex)(&scoped_mutex);
	update(scoped_data);
}

static void update_by_hand(void)
{
	mutex_lock(&scoped_mutex);
	update(scoped_data);
	mutex_unlock(&scoped_mutex);
}

CORRECT(scoped_guard, update_guarded, update_by_hand, .order = EITHER_ORDER);

static DECLARE_RWSEM(downgraded_sem);
static int downgraded_data __used;

static void write_then_downgrade(void)
{
	down_write(&downgraded_sem);
	store(downgraded_data);
	downgrade_write(&downgraded_sem);
	await(2);
	up_read(&downgraded_sem);
}

static void read_beside_downgraded(void)
{
	down_read(&downgraded_sem);
	load(downgraded_data);
	up_read(&downgraded_sem);
}

CORRECT(downgrade_write, write_then_downgrade, read_beside_downgraded, .order = IN_TURN);

static DEFINE_MUTEX(barrier_mutex);
static int barrier_data __used;

static void update_in_section(void)
{
	mutex_lock(&barrier_mutex);
	update(barrier_data);
	mutex_unlock(&barrier_mutex);
}

static void update_after_empty_section(void)
{
	mutex_lock(&barrier_mutex);
	mutex_unlock(&barrier_mutex);
	update(barrier_data);
}

CORRECT(lock_as_barrier, update_in_section, update_after_empty_section, .order = IN_TURN);

static DEFINE_SPINLOCK(dropped_lock);
static DECLARE_WAIT_QUEUE_HEAD(dropped_queue);
static int dropped_data __used;

static void wait_dropping_lock(void)
{
	spin_lock_irq(&dropped_lock);
	dropped_data = 0;
	step();
	wait_event_lock_irq(dropped_queue, dropped_data, dropped_lock);
	update(dropped_data);
	spin_unlock_irq(&dropped_lock);
}

static void wake_under_lock(void)
{
	spin_lock_irq(&dropped_lock);
	update(dropped_data);
	wake_up(&dropped_queue);
	spin_unlock_irq(&dropped_lock);
}

CORRECT(wait_event_lock_irq, wait_dropping_lock, wake_under_lock, .order = IN_TURN, .steps = 3);

static DEFINE_SPINLOCK(last_put_lock);
static atomic_t last_put_count;

static void put_and_lock(void)
{
	atomic_set(&last_put_count, 1);
	expect(atomic_dec_and_lock(&last_put_count, &last_put_lock));
}

SECTIONS(atomic_dec_and_lock, put_and_lock(), spin_unlock(&last_put_lock),
	 spin_lock(&last_put_lock), spin_unlock(&last_put_lock));

static DEFINE_MUTEX(last_ref_mutex);
static refcount_t last_ref;

static void put_and_lock_mutex(void)
{
	refcount_set(&last_ref, 1);
	expect(refcount_dec_and_mutex_lock(&last_ref, &last_ref_mutex));
}

SECTIONS(refcount_dec_and_mutex_lock, put_and_lock_mutex(), mutex_unlock(&last_ref_mutex),
	 mutex_lock(&last_ref_mutex), mutex_unlock(&last_ref_mutex));

static struct {
	char first, second;
	short third;
} neighbours __used;

static void write_first_byte(void)
{
	store(neighbours.first);
}

static void write_other_bytes(void)
{
	neighbours.third = 1;
	store(neighbours.second);
}

CORRECT(adjacent_bytes, write_first_byte, write_other_bytes, .order = EITHER_ORDER);

static int tolerated __used;

static void count_loosely(void)
{
	/* A lost count does not matter. */
	data_race(tolerated++);
	step();
}

CORRECT(data_race_on_both_sides, count_loosely, count_loosely, .order = IN_TURN);
