// SPDX-License-Identifier: GPL-2.0
/* Locks that are missing, wrong, shared, not obtained or already dropped. */

#include <linux/bitops.h>
#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/semaphore.h>
#include <linux/spinlock.h>

#include "once.h"

static DEFINE_SPINLOCK(rx_lock);
static DEFINE_SPINLOCK(tx_lock);
static int packets __used;

static void count_rx(void)
{
	spin_lock(&rx_lock);
	store(packets);					/* races: write 4 */
	spin_unlock(&rx_lock);
}

static void count_tx(void)
{
	spin_lock(&tx_lock);
	store(packets);					/* races: write 4 */
	spin_unlock(&tx_lock);
}

RACY(wrong_spinlock, count_rx, count_tx, .order = EITHER_ORDER);

static DEFINE_SPINLOCK(mask_lock);
static DEFINE_SPINLOCK(poll_lock);
static int mask __used;

static void set_mask(void)
{
	unsigned long flags;

	spin_lock_irqsave(&mask_lock, flags);
	store(mask);					/* races: write 4 */
	spin_unlock_irqrestore(&mask_lock, flags);
}

static void poll_mask(void)
{
	spin_lock_bh(&poll_lock);
	load(mask);					/* races: read 4 */
	spin_unlock_bh(&poll_lock);
}

RACY(wrong_irq_and_bh_locks, set_mask, poll_mask, .order = EITHER_ORDER);

static DEFINE_SPINLOCK(speed_lock);
static int speed __used;

static void set_speed(void)
{
	spin_lock(&speed_lock);
	store(speed);					/* races: write 4 */
	spin_unlock(&speed_lock);
}

static void show_speed(void)
{
	load(speed);					/* races: read 4 */
}

RACY(spinlock_on_one_side, set_speed, show_speed, .order = EITHER_ORDER);

static DEFINE_MUTEX(open_mutex);
static DEFINE_MUTEX(ioctl_mutex);
static int mode __used;

static void open_sets_mode(void)
{
	mutex_lock(&open_mutex);
	store(mode);					/* races: write 4 */
	mutex_unlock(&open_mutex);
}

static void ioctl_reads_mode(void)
{
	if (mutex_lock_killable(&ioctl_mutex))
		return;
	load(mode);					/* races: read 4 */
	mutex_unlock(&ioctl_mutex);
}

RACY(wrong_mutex, open_sets_mode, ioctl_reads_mode, .order = EITHER_ORDER);

static DEFINE_MUTEX(rate_mutex);
static int rate __used;

static void get_rate(void)
{
	if (mutex_lock_interruptible(&rate_mutex))
		return;
	load(rate);					/* races: read 4 */
	mutex_unlock(&rate_mutex);
}

static void reset_rate(void)
{
	store(rate);					/* races: write 4 */
}

RACY(mutex_on_one_side, get_rate, reset_rate, .order = EITHER_ORDER);

struct queue {
	spinlock_t lock;
	int length;
};

static struct queue *queues;

static void make_queues(void)
{
	queues = kcalloc(2, sizeof(*queues), GFP_SURE);
	spin_lock_init(&queues[0].lock);
	spin_lock_init(&queues[1].lock);
}

static void free_queues(void)
{
	kfree(queues);
}

static void fill_own_queue(void)
{
	spin_lock(&queues[0].lock);
	store(queues[0].length);			/* races: write 4 */
	spin_unlock(&queues[0].lock);
}

static void peek_at_other_queue(void)
{
	spin_lock(&queues[1].lock);
	load(queues[0].length);				/* races: read 4 */
	spin_unlock(&queues[1].lock);
}

RACY(lock_of_wrong_object, fill_own_queue, peek_at_other_queue, .order = EITHER_ORDER,
	.setup = make_queues, .teardown = free_queues);

static DEFINE_RWLOCK(table_lock);
static int table_hits __used;

static void look_up_route(void)
{
	read_lock(&table_lock);
	store(table_hits);				/* races: write 4 */
	read_unlock(&table_lock);
}

static void look_up_neighbour(void)
{
	read_lock_bh(&table_lock);
	store(table_hits);				/* races: write 4 */
	read_unlock_bh(&table_lock);
}

RACY(rwlock_readers_write, look_up_route, look_up_neighbour, .order = EITHER_ORDER);

static DECLARE_RWSEM(map_sem);
static int map_cache __used;

static void fill_map_cache(void)
{
	down_read(&map_sem);
	store(map_cache);				/* races: write 4 */
	up_read(&map_sem);
}

static void read_map_cache(void)
{
	if (!down_read_trylock(&map_sem))
		return;
	load(map_cache);				/* races: read 4 */
	up_read(&map_sem);
}

RACY(rwsem_reader_writes, fill_map_cache, read_map_cache, .order = EITHER_ORDER);

static DECLARE_RWSEM(tree_sem);
static int tree_height __used;

static void grow_tree(void)
{
	down_write(&tree_sem);
	downgrade_write(&tree_sem);
	store(tree_height);				/* races: write 4 */
	up_read(&tree_sem);
}

static void walk_tree(void)
{
	down_read(&tree_sem);
	load(tree_height);				/* races: read 4 */
	up_read(&tree_sem);
}

RACY(write_after_downgrade, grow_tree, walk_tree, .order = IN_TURN);

static struct semaphore slots = __SEMAPHORE_INITIALIZER(slots, 2);
static int slot_owner __used;

static void take_first_slot(void)
{
	down(&slots);
	store(slot_owner);				/* races: write 4 */
	await(2);
	up(&slots);
}

static void take_second_slot(void)
{
	down(&slots);
	store(slot_owner);				/* races: write 4 */
	await(2);
	up(&slots);
}

RACY(semaphore_admits_two, take_first_slot, take_second_slot, .order = EITHER_ORDER);

static unsigned long rx_busy, tx_busy;
static int ring_head __used;

static void advance_for_rx(void)
{
	expect(!test_and_set_bit_lock(0, &rx_busy));
	store(ring_head);				/* races: write 4 */
	clear_bit_unlock(0, &rx_busy);
}

static void advance_for_tx(void)
{
	expect(!test_and_set_bit_lock(0, &tx_busy));
	store(ring_head);				/* races: write 4 */
	clear_bit_unlock(0, &tx_busy);
}

RACY(wrong_bit_lock, advance_for_rx, advance_for_tx, .order = EITHER_ORDER);

static DEFINE_SPINLOCK(log_lock);
static int log_length __used;

static void append_to_log(void)
{
	spin_lock(&log_lock);
	store(log_length);				/* races: write 4 */
	spin_await(2);
	spin_unlock(&log_lock);
}

static void dump_log_anyway(void)
{
	expect(!spin_trylock(&log_lock));
	load(log_length);				/* races: read 4 */
}

RACY(failed_spin_trylock, append_to_log, dump_log_anyway, .order = IN_TURN);

static DEFINE_MUTEX(cache_mutex);
static int cache_size __used;

static void grow_cache(void)
{
	mutex_lock(&cache_mutex);
	store(cache_size);				/* races: write 4 */
	await(2);
	mutex_unlock(&cache_mutex);
}

static void shrink_cache_anyway(void)
{
	expect(!mutex_trylock(&cache_mutex));
	store(cache_size);				/* races: write 4 */
}

RACY(failed_mutex_trylock, grow_cache, shrink_cache_anyway, .order = IN_TURN);

static DECLARE_RWSEM(layout_sem);
static int layout __used;

static void read_layout(void)
{
	down_read(&layout_sem);
	load(layout);					/* races: read 4 */
	await(2);
	up_read(&layout_sem);
}

static void change_layout_anyway(void)
{
	expect(!down_write_trylock(&layout_sem));
	store(layout);					/* races: write 4 */
}

RACY(failed_down_write_trylock, read_layout, change_layout_anyway, .order = IN_TURN);

static struct semaphore bus_sem = __SEMAPHORE_INITIALIZER(bus_sem, 1);
static int bus_address __used;

static void use_bus(void)
{
	down(&bus_sem);
	store(bus_address);				/* races: write 4 */
	await(2);
	up(&bus_sem);
}

static void use_bus_anyway(void)
{
	expect(down_trylock(&bus_sem));
	store(bus_address);				/* races: write 4 */
}

RACY(failed_down_trylock, use_bus, use_bus_anyway, .order = IN_TURN);

static DEFINE_SPINLOCK(state_lock);
static int state __used;

static void set_state_late(void)
{
	spin_lock(&state_lock);
	spin_unlock(&state_lock);
	store(state);					/* races: write 4 */
}

static void get_state(void)
{
	spin_lock(&state_lock);
	load(state);					/* races: read 4 */
	spin_unlock(&state_lock);
}

RACY(after_spin_unlock, set_state_late, get_state, .order = IN_TURN);

static DEFINE_MUTEX(users_mutex);
static int users __used;

static void count_users_late(void)
{
	mutex_lock(&users_mutex);
	mutex_unlock(&users_mutex);
	load(users);					/* races: read 4 */
}

static void add_user(void)
{
	mutex_lock(&users_mutex);
	store(users);					/* races: write 4 */
	mutex_unlock(&users_mutex);
}

RACY(after_mutex_unlock, count_users_late, add_user, .order = IN_TURN);

static DEFINE_MUTEX(probe_mutex);
static int probed __used;

static void finish_probe(void)
{
	mutex_lock(&probe_mutex);
	store(probed);					/* races: write 4 */
	mutex_unlock(&probe_mutex);
}

static void check_before_locking(void)
{
	load(probed);					/* races: read 4 */
	mutex_lock(&probe_mutex);
	mutex_unlock(&probe_mutex);
}

RACY(before_mutex_lock, finish_probe, check_before_locking, .order = IN_TURN);

static DEFINE_MUTEX(front_mutex);
static DEFINE_MUTEX(back_mutex);
static int doors __used;

static noinline void take_door(struct mutex *mutex)
{
	mutex_lock(mutex);
}

static void open_front(void)
{
	take_door(&front_mutex);
	store(doors);					/* races: write 4 */
	mutex_unlock(&front_mutex);
}

static void open_back(void)
{
	take_door(&back_mutex);
	store(doors);					/* races: write 4 */
	mutex_unlock(&back_mutex);
}

RACY(wrong_mutex_through_helper, open_front, open_back, .order = EITHER_ORDER);
