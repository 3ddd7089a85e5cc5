// SPDX-License-Identifier: GPL-2.0
/* Orders of locks, and of locks and interrupts. */

#include <linux/device.h>
#include <linux/mempool.h>
#include <linux/rwsem.h>

#include "bugs.h"

struct pair {
	struct mutex first, second;
};

static noinline void both(struct mutex *one, struct mutex *other)
{
	mutex_lock(one);	/* shows: long_cycle heap_cycle */
	mutex_lock(other);	/* shows: long_cycle heap_cycle */
	mutex_unlock(other);
	mutex_unlock(one);
}

static DEFINE_MUTEX(mutex_a);	/* shows: two_threads */
static DEFINE_MUTEX(mutex_b);	/* shows: two_threads */

static int b_then_a(void *unused)
{
	mutex_lock(&mutex_b);	/* shows: two_threads */
	mutex_lock(&mutex_a);	/* shows: two_threads */
	mutex_unlock(&mutex_a);
	mutex_unlock(&mutex_b);
	return 0;
}

static void two_threads(void)
{
	mutex_lock(&mutex_a);	/* shows: two_threads */
	mutex_lock(&mutex_b);	/* shows: two_threads */
	mutex_unlock(&mutex_b);
	mutex_unlock(&mutex_a);
	in_thread(b_then_a);
}
BUG_CASE(two_threads, "lock-order", "next one holds", LOCKDEP_TOO);

static void three_kinds(void)
{
	static DEFINE_SPINLOCK(lock);
	static DEFINE_RWLOCK(rwlock);
	static DEFINE_SPINLOCK(third);

	spin_lock(&lock);	/* shows: three_kinds */
	read_lock(&rwlock);	/* shows: three_kinds */
	read_unlock(&rwlock);
	spin_unlock(&lock);

	write_lock(&rwlock);	/* shows: three_kinds */
	spin_lock(&third);	/* shows: three_kinds */
	spin_unlock(&third);
	write_unlock(&rwlock);

	spin_lock(&third);	/* shows: three_kinds */
	spin_lock(&lock);	/* shows: three_kinds */
	spin_unlock(&lock);
	spin_unlock(&third);
}
BUG_CASE(three_kinds, "lock-order", "next one holds", LOCKDEP_TOO);

static void heap_cycle(void)
{
	struct pair *pair = kzalloc(sizeof(*pair), GFP_SURE);

	mutex_init(&pair->first);	/* shows: heap_cycle */
	mutex_init(&pair->second);	/* shows: heap_cycle */
	both(&pair->first, &pair->second);
	both(&pair->second, &pair->first);
	kfree(pair);
}
BUG_CASE(heap_cycle, "lock-order", "next one holds", LOCKDEP_TOO);

#define RING 40

static void long_cycle(void)
{
	static struct mutex ring[RING];
	int i;

	for (i = 0; i < RING; i++)
		mutex_init(&ring[i]);	/* shows: long_cycle */
	for (i = 0; i < RING; i++)
		both(&ring[i], &ring[(i + 1) % RING]);
}
BUG_CASE(long_cycle, "lock-order", "next one holds", LOCKDEP_TOO);

/* The order is met under the outer lock first. */
static void outer_lock_not_always(void)
{
	static DEFINE_MUTEX(outer);
	static DEFINE_MUTEX(one);
	static DEFINE_MUTEX(other);

	mutex_lock(&outer);
	both(&one, &other);
	both(&other, &one);
	mutex_unlock(&outer);
	both(&one, &other);	/* shows: outer_lock_not_always */
}
BUG_CASE(outer_lock_not_always, "lock-order", "next one holds", LOCKDEP_TOO);

static DEFINE_SPINLOCK(hard_lock);
static DEFINE_SPINLOCK(soft_lock);

static enum hrtimer_restart take_hard(struct hrtimer *timer)
{
	spin_lock(&hard_lock);	/* shows: hardirq_left_on */
	spin_unlock(&hard_lock);
	return HRTIMER_NORESTART;
}

static void hardirq_left_on(void)
{
	in_hrtimer(take_hard);
	spin_lock_bh(&hard_lock);	/* shows: hardirq_left_on */
	spin_unlock_bh(&hard_lock);
}
BUG_CASE(hardirq_left_on, "lock-order", "hard interrupt", LOCKDEP_TOO);

static void take_soft(struct timer_list *timer)
{
	spin_lock(&soft_lock);	/* shows: softirq_left_on */
	spin_unlock(&soft_lock);
}

static void softirq_left_on(void)
{
	spin_lock(&soft_lock);	/* shows: softirq_left_on */
	spin_unlock(&soft_lock);
	in_timer(take_soft);
}
BUG_CASE(softirq_left_on, "lock-order", "softirq", LOCKDEP_TOO);

static void trylock_backwards(void)
{
	static DEFINE_MUTEX(one);
	static DEFINE_MUTEX(other);

	both(&one, &other);
	mutex_lock(&other);
	if (mutex_trylock(&one))
		mutex_unlock(&one);
	mutex_unlock(&other);
}
CORRECT_CASE(trylock_backwards, LOCKDEP_SILENT);

static noinline void parent_then_child(struct mutex *parent, struct mutex *child)
{
	mutex_lock(parent);
	mutex_lock_nested(child, SINGLE_DEPTH_NESTING);
	mutex_unlock(child);
	mutex_unlock(parent);
}

static void nested_annotation(void)
{
	static struct mutex nodes[2];
	int i;

	for (i = 0; i < 2; i++)
		mutex_init(&nodes[i]);
	parent_then_child(&nodes[0], &nodes[1]);
	parent_then_child(&nodes[1], &nodes[0]);
}
CORRECT_CASE(nested_annotation, LOCKDEP_SILENT);

/* Nobody can see the new object yet, so its lock gets a subclass. */
static void nested_on_the_held_lock(void)
{
	static DEFINE_MUTEX(table);
	struct pair *pair = kzalloc(sizeof(*pair), GFP_SURE);

	mutex_init(&pair->first);
	mutex_lock_nested(&pair->first, SINGLE_DEPTH_NESTING);
	mutex_lock(&table);
	mutex_unlock(&table);
	mutex_unlock(&pair->first);
	both(&table, &pair->first);
	kfree(pair);
}
CORRECT_CASE(nested_on_the_held_lock, LOCKDEP_SILENT);

/* An annotation excuses its own lock, and not those that are taken under it. */
static void cycle_under_nested(void)
{
	static DEFINE_MUTEX(annotated);
	static DEFINE_MUTEX(one);
	static DEFINE_MUTEX(other);

	mutex_lock_nested(&annotated, SINGLE_DEPTH_NESTING);
	both(&one, &other);
	mutex_unlock(&annotated);
	both(&other, &one);	/* shows: cycle_under_nested */
}
BUG_CASE(cycle_under_nested, "lock-order", "next one holds", LOCKDEP_TOO);

/* Other files can release this one. */
DECLARE_RWSEM(public_rwsem);

static void cycle_through_reader(void)
{
	static DEFINE_MUTEX(mutex);

	if (down_read_killable(&public_rwsem))
		return;
	mutex_lock(&mutex);	/* shows: cycle_through_reader */
	up_read(&public_rwsem);
	down_write(&public_rwsem);	/* shows: cycle_through_reader */
	up_write(&public_rwsem);
	mutex_unlock(&mutex);
}
BUG_CASE(cycle_through_reader, "lock-order", "next one holds", LOCKDEP_TOO);

static void class_changed(void)
{
	static struct lock_class_key unpublished, published;
	static DEFINE_MUTEX(table);
	static struct mutex entry;

	mutex_init(&entry);
	lockdep_set_class(&entry, &unpublished);
	mutex_lock(&entry);
	mutex_lock(&table);
	mutex_unlock(&table);
	mutex_unlock(&entry);

	lockdep_set_class(&entry, &published);
	mutex_lock(&table);
	mutex_lock(&entry);
	mutex_unlock(&entry);
	mutex_unlock(&table);
}
CORRECT_CASE(class_changed, LOCKDEP_SILENT);

static noinline void give_class(struct mutex *mutex, struct lock_class_key *key)
{
	lockdep_set_class(mutex, key);
}

static void class_changed_in_helper(void)
{
	static struct lock_class_key keys[2];
	static DEFINE_MUTEX(table);
	static DEFINE_MUTEX(port);

	give_class(&port, &keys[0]);
	both(&port, &table);
	give_class(&port, &keys[1]);
	both(&table, &port);
	give_class(&port, &keys[0]);
}
CORRECT_CASE(class_changed_in_helper, LOCKDEP_SILENT);

#ifdef lock_set_cmp_fn
static noinline void initialise_unchecked(struct mutex *mutex)
{
	mutex_init(mutex);
	lock_set_cmp_fn(mutex, any_order, NULL);
}

static void exempted_in_helper(void)
{
	static struct mutex links[2];

	initialise_unchecked(&links[0]);
	initialise_unchecked(&links[1]);
	both(&links[0], &links[1]);
	both(&links[1], &links[0]);
}
CORRECT_CASE(exempted_in_helper, LOCKDEP_SILENT);
#endif

static noinline void change_class_with_lockdep(struct mutex *mutex, bool second)
{
#ifdef CONFIG_LOCKDEP
	static struct lock_class_key keys[2];

	lockdep_init_map(&mutex->dep_map, "role", &keys[second], 0);
#endif
}

static void class_changed_under_ifdef(void)
{
	static DEFINE_MUTEX(table);
	static DEFINE_MUTEX(port);

	change_class_with_lockdep(&port, false);
	both(&port, &table);
	change_class_with_lockdep(&port, true);
	both(&table, &port);
}
CORRECT_CASE(class_changed_under_ifdef, LOCKDEP_SILENT);

#define evaluate(expression) (expression)

static void nested_in_an_argument(void)
{
	static DEFINE_MUTEX(one);
	static DEFINE_MUTEX(other);

	both(&one, &other);
	mutex_lock(&other);
	evaluate(mutex_lock_nested(&one, SINGLE_DEPTH_NESTING));
	mutex_unlock(&one);
	mutex_unlock(&other);
}
CORRECT_CASE(nested_in_an_argument, LOCKDEP_SILENT);

static void cycle_with_fixed_class(void)
{
	static struct lock_class_key key;
	struct pair *pair = kzalloc(sizeof(*pair), GFP_SURE);

	mutex_init(&pair->first);
	mutex_init(&pair->second);	/* shows: cycle_with_fixed_class */
	lockdep_set_class(&pair->second, &key);
	both(&pair->first, &pair->second);
	both(&pair->second, &pair->first);
	kfree(pair);
}
BUG_CASE(cycle_with_fixed_class, "lock-order", "next one holds", LOCKDEP_TOO);

static DEFINE_MUTEX(registry);

/* The subsystem's initialiser gives the lock another class than the driver's does. */
static noinline void use_as_own_or_lent(struct mutex *mutex, bool lent)
{
	if (lent) {
		core_mutex_init(mutex);
		both(mutex, &registry);
	} else {
		mutex_init(mutex);
		both(&registry, mutex);
	}
}

static noinline void use_on_stack(bool lent)
{
	struct mutex mutex;

	use_as_own_or_lent(&mutex, lent);
}

static void stack_reused(void)
{
	use_on_stack(false);
	use_on_stack(true);
}
CORRECT_CASE(stack_reused, LOCKDEP_SILENT);

static void *give_one_mutex(gfp_t flags, void *mutex)
{
	return mutex;
}

static void keep_mutex(void *mutex, void *unused)
{
}

static void pool_reused(void)
{
	struct mutex *memory = kmalloc(sizeof(*memory), GFP_SURE);
	mempool_t *pool = mempool_create(0, give_one_mutex, keep_mutex, memory);
	int lent;

	for (lent = 0; lent < 2; lent++) {
		struct mutex *mutex = mempool_alloc(pool, GFP_KERNEL);

		use_as_own_or_lent(mutex, lent);
		mempool_free(mutex, pool);
	}
	mempool_destroy(pool);
	kfree(memory);
}
CORRECT_CASE(pool_reused, LOCKDEP_SILENT);

static void freed_in_bulk(void)
{
	int lent;

	for (lent = 0; lent < 2; lent++) {
		void *mutex = kmalloc(sizeof(struct mutex), GFP_SURE);

		use_as_own_or_lent(mutex, lent);
		kfree_bulk(1, &mutex);
	}
}
CORRECT_CASE(freed_in_bulk, LOCKDEP_SILENT);

static void freed_per_cpu(void)
{
	int lent;

	for (lent = 0; lent < 2; lent++) {
		struct mutex __percpu *mutexes = alloc_percpu(struct mutex);

		use_as_own_or_lent(per_cpu_ptr(mutexes, 0), lent);
		free_percpu(mutexes);
	}
}
CORRECT_CASE(freed_per_cpu, LOCKDEP_SILENT);

static void nested_only_with_lockdep(void)
{
	static DEFINE_MUTEX(one);
	static DEFINE_MUTEX(other);

	both(&one, &other);
	mutex_lock(&other);
#ifdef CONFIG_DEBUG_LOCK_ALLOC
	mutex_lock_nested(&one, SINGLE_DEPTH_NESTING);
#else
	mutex_lock(&one);
#endif
	mutex_unlock(&one);
	mutex_unlock(&other);
}
CORRECT_CASE(nested_only_with_lockdep, LOCKDEP_SILENT);

static void lockdep_is_off(void)
{
	static DEFINE_MUTEX(one);
	static DEFINE_MUTEX(other);

	both(&one, &other);
	lockdep_off();
	both(&other, &one);
	lockdep_on();
}
CORRECT_CASE(lockdep_is_off, LOCKDEP_SILENT);

static wait_queue_head_t waiters;

static void take_waiters(struct timer_list *timer)
{
	spin_lock(&waiters.lock);
	spin_unlock(&waiters.lock);
}

static void wait_queue_initialised_again(void)
{
	init_waitqueue_head(&waiters);
	take_waiters(NULL);
	init_waitqueue_head(&waiters);
	in_timer(take_waiters);
}
CORRECT_CASE(wait_queue_initialised_again, LOCKDEP_SILENT);

static void locks_of_devices(void)
{
	static struct device devices[2];
	int i;

	for (i = 0; i < 2 && !devices[i].kobj.state_initialized; i++)
		device_initialize(&devices[i]);
	for (i = 0; i < 2; i++) {
		device_lock(&devices[i]);
		device_lock(&devices[!i]);
		device_unlock(&devices[!i]);
		device_unlock(&devices[i]);
		both(&devices[i].mutex, &devices[!i].mutex);
	}
}
CORRECT_CASE(locks_of_devices, LOCKDEP_SILENT);

static void common_outer_lock(void)
{
	static DEFINE_MUTEX(outer);
	static DEFINE_MUTEX(one);
	static DEFINE_MUTEX(other);

	mutex_lock(&outer);
	both(&one, &other);
	both(&other, &one);
	mutex_unlock(&outer);
}
CORRECT_CASE(common_outer_lock, LOCKDEP_TOO);

/* The second pair has the address of the first, and so may the locks of unseen code. */
static void memory_reused(void)
{
	int i;

	for (i = 0; i < 3; i++) {
		struct pair *pair = kzalloc(sizeof(*pair), GFP_SURE);

		if (i < 2) {
			mutex_init(&pair->first);
			mutex_init(&pair->second);
		} else {
			core_mutex_init(&pair->first);
			core_mutex_init(&pair->second);
		}
		both(i % 2 ? &pair->second : &pair->first, i % 2 ? &pair->first : &pair->second);
		kfree(pair);
	}
}
CORRECT_CASE(memory_reused, LOCKDEP_TOO);

static void readers_only(void)
{
	static DEFINE_RWLOCK(one);
	static DEFINE_RWLOCK(other);

	read_lock(&one);
	read_lock(&other);
	read_unlock(&one);
	read_lock(&one);
	read_unlock(&one);
	read_unlock(&other);
}
CORRECT_CASE(readers_only, LOCKDEP_TOO);

static DEFINE_SPINLOCK(masked_lock);
static DEFINE_SPINLOCK(bh_lock);
static DEFINE_SPINLOCK(tried_lock);
static DEFINE_RWLOCK(read_in_irq);

static enum hrtimer_restart take_masked(struct hrtimer *timer)
{
	spin_lock(&masked_lock);
	spin_unlock(&masked_lock);
	read_lock(&read_in_irq);
	read_unlock(&read_in_irq);
	if (spin_trylock(&tried_lock))
		spin_unlock(&tried_lock);
	return HRTIMER_NORESTART;
}

static void take_bh(struct timer_list *timer)
{
	spin_lock(&bh_lock);
	spin_unlock(&bh_lock);
}

static void interrupts_masked(void)
{
	unsigned long flags;

	in_hrtimer(take_masked);
	in_timer(take_bh);

	spin_lock_irqsave(&masked_lock, flags);
	spin_unlock_irqrestore(&masked_lock, flags);
	local_irq_disable();
	spin_lock(&masked_lock);
	spin_unlock(&masked_lock);
	local_irq_enable();
	spin_lock_bh(&bh_lock);
	spin_unlock_bh(&bh_lock);
	spin_lock(&tried_lock);
	spin_unlock(&tried_lock);
	read_lock(&read_in_irq);
	read_unlock(&read_in_irq);
	write_lock_irq(&read_in_irq);
	write_unlock_irq(&read_in_irq);
}
CORRECT_CASE(interrupts_masked, LOCKDEP_SILENT);

static DEFINE_SPINLOCK(tasklet_lock);

static void take_in_tasklet(struct tasklet_struct *tasklet)
{
	spin_lock(&tasklet_lock);
	spin_unlock(&tasklet_lock);
}

static void tasklet_disabled(void)
{
	static DECLARE_TASKLET(tasklet, take_in_tasklet);

	tasklet_schedule(&tasklet);
	tasklet_kill(&tasklet);
	tasklet_disable(&tasklet);
	spin_lock(&tasklet_lock);
	spin_unlock(&tasklet_lock);
	tasklet_enable(&tasklet);
}
CORRECT_CASE(tasklet_disabled, LOCKDEP_TOO);

static void other_tasklet_enabled(void)
{
	static DECLARE_TASKLET(tasklet, take_in_tasklet);
	static DECLARE_TASKLET(other, take_in_tasklet);

	tasklet_schedule(&tasklet);
	tasklet_kill(&tasklet);
	tasklet_disable(&tasklet);
	atomic_inc(&other.count);
	tasklet_enable(&other);
	spin_lock(&tasklet_lock);
	spin_unlock(&tasklet_lock);
	tasklet_enable(&tasklet);
}
CORRECT_CASE(other_tasklet_enabled, LOCKDEP_TOO);

static void many_tasklets_enabled(void)
{
	static struct tasklet_struct queues[5];
	int i;

	for (i = 0; i < ARRAY_SIZE(queues); i++) {
		tasklet_setup(&queues[i], take_in_tasklet);
		tasklet_schedule(&queues[i]);
		tasklet_kill(&queues[i]);
		tasklet_disable(&queues[i]);
	}
	for (i = 0; i < ARRAY_SIZE(queues); i++)
		tasklet_enable(&queues[i]);
	spin_lock(&tasklet_lock);	/* shows: many_tasklets_enabled */
	spin_unlock(&tasklet_lock);
	spin_lock_init(&tasklet_lock);
}
BUG_CASE(many_tasklets_enabled, "lock-order", "in a softirq", LOCKDEP_TOO);
