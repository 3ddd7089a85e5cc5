// SPDX-License-Identifier: GPL-2.0
/* Synchronisation of which ksan has no model, or needs none. */

#include <linux/jump_label.h>
#include <linux/kfifo.h>
#include <linux/kthread.h>
#include <linux/llist.h>
#include <linux/notifier.h>
#include <linux/percpu-rwsem.h>
#include <linux/rcupdate.h>
#include <linux/skbuff.h>
#include <linux/smp.h>
#include <linux/srcu.h>
#include <linux/stop_machine.h>
#include <linux/wait_bit.h>
#include <linux/xarray.h>

#include "once.h"

static LLIST_HEAD(free_list);
static struct llist_node free_node;
HANDOVER(llist, llist_add(&free_node, &free_list), spin_until(llist_del_all(&free_list)));

static DEFINE_KFIFO(fifo, int, 4);
static DEFINE_SPINLOCK(fifo_lock);
static int fifo_in_item, fifo_out_item;
HANDOVER(kfifo, kfifo_in_spinlocked(&fifo, &fifo_in_item, 1, &fifo_lock),
	 spin_until(kfifo_out_spinlocked(&fifo, &fifo_out_item, 1, &fifo_lock)));

static DEFINE_KFIFO(lockless_fifo, int, 4);
static int lockless_item;
HANDOVER(kfifo_lockless, kfifo_in(&lockless_fifo, &fifo_in_item, 1),
	 spin_until(kfifo_out(&lockless_fifo, &lockless_item, 1)));

static DEFINE_XARRAY(array);

static void clear_array(void)
{
	xa_destroy(&array);
}

HANDOVER(xarray, xa_store(&array, 0, xa_mk_value(1), GFP_SURE), sleep_until(xa_load(&array, 0)),
	 .teardown = clear_array);

static DEFINE_XARRAY(locked_array);

static void take_under_xa_lock(void)
{
	bool empty = true;

	while (empty) {
		usleep_range(700, 800);
		xa_lock(&locked_array);
		empty = xa_empty(&locked_array);
		xa_unlock(&locked_array);
	}
}

static void clear_locked_array(void)
{
	xa_destroy(&locked_array);
}

HANDOVER(xarray_lock, xa_store(&locked_array, 0, xa_mk_value(1), GFP_SURE), take_under_xa_lock(),
	 .teardown = clear_locked_array);

static struct sk_buff_head packets;

static void init_packets(void)
{
	skb_queue_head_init(&packets);
}

static void send_packet(void)
{
	struct sk_buff *skb = alloc_skb(64, GFP_SURE);

	store(skb->priority);
	skb_queue_tail(&packets, skb);
}

/* The core kernel unlocks the queue, and this locks it inline. */
static void receive_packet(void)
{
	struct sk_buff *skb = NULL;

	while (!skb) {
		usleep_range(700, 800);
		spin_lock_irq(&packets.lock);
		skb = __skb_dequeue(&packets);
		spin_unlock_irq(&packets.lock);
	}
	update(skb->priority);
	kfree_skb(skb);
}

CORRECT(skb_queue, send_packet, receive_packet, .setup = init_packets);

static unsigned long waited_bits;

static void set_waited_bit(void)
{
	set_bit(0, &waited_bits);
}

HANDOVER(wait_on_bit, clear_and_wake_up_bit(0, &waited_bits),
	 wait_on_bit(&waited_bits, 0, TASK_UNINTERRUPTIBLE), .setup = set_waited_bit);

static atomic_t pending;

static void set_pending(void)
{
	atomic_set(&pending, 1);
}

static void finish_pending(void)
{
	if (atomic_dec_and_test(&pending))
		wake_up_var(&pending);
}

HANDOVER(wait_var_event, finish_pending(), wait_var_event(&pending, !atomic_read_acquire(&pending)),
	 .setup = set_pending);

DEFINE_STATIC_PERCPU_RWSEM(percpu_sem);
SECTIONS(percpu_rwsem, percpu_down_write(&percpu_sem), percpu_up_write(&percpu_sem),
	 percpu_down_read(&percpu_sem), percpu_up_read(&percpu_sem));

static DEFINE_STATIC_KEY_FALSE(feature);

static void disable_feature(void)
{
	static_branch_disable(&feature);
}

/* Patching the branch interrupts every CPU, and the reader executes no load for it. */
HANDOVER(static_key, static_branch_enable(&feature), sleep_until(static_branch_unlikely(&feature)),
	 .teardown = disable_feature);

static int called_data __used;

static void update_on_call(void *unused)
{
	update(called_data);
}

static void call_other_cpu(void)
{
	update(called_data);
	smp_call_function_single(1, update_on_call, NULL, true);
	update(called_data);
}

CORRECT(smp_call_function, call_other_cpu, nobody, .steps = 3);

static int local_data __used;

static void update_local(void *unused)
{
	update(local_data);
}

static void call_first_cpu(void)
{
	smp_call_function_single(0, update_local, NULL, true);
}

static void update_with_irqs_off(void)
{
	local_irq_disable();
	update(local_data);
	local_irq_enable();
}

CORRECT(ipi_against_irqs_off, update_with_irqs_off, call_first_cpu, .order = EITHER_ORDER);

static int stopped_data __used;

static int update_stopped(void *unused)
{
	update(stopped_data);
	return 0;
}

static void stop_the_machine(void)
{
	stop_machine(update_stopped, NULL, cpumask_of(0));
}

static void update_without_preemption(void)
{
	preempt_disable();
	update(stopped_data);
	preempt_enable();
}

CORRECT(stop_machine, stop_the_machine, update_without_preemption, .order = EITHER_ORDER);

static DEFINE_RAW_SPINLOCK(stopped_lock);

static void update_under_spinlock(void)
{
	raw_spin_lock(&stopped_lock);
	update(stopped_data);
	raw_spin_unlock(&stopped_lock);
}

CORRECT(stop_machine_and_spinlock, stop_the_machine, update_under_spinlock, .order = EITHER_ORDER);

static int early_data __used;

static int update_and_wait(void *unused)
{
	update(early_data);
	while (!kthread_should_stop()) {
		kthread_parkme();
		usleep_range(700, 800);
	}
	return 0;
}

/* The thread is most often asked to park before it has begun. */
static void park_at_once(void)
{
	struct task_struct *thread = kthread_create(update_and_wait, NULL, "once/early");

	if (IS_ERR(thread))
		return;
	wake_up_process(thread);
	kthread_park(thread);
	update(early_data);
	kthread_unpark(thread);
	await(2);
	kthread_stop(thread);
}

CORRECT(parked_before_start, park_at_once, nobody);

static int parked_data __used;

static int parking_thread(void *unused)
{
	update(parked_data);
	sleep_until(kthread_should_park());
	kthread_parkme();
	update(parked_data);
	sleep_until(kthread_should_stop());
	return 0;
}

static void update_while_parked(void)
{
	struct task_struct *thread = kthread_run(parking_thread, NULL, "once/parked");

	if (IS_ERR(thread))
		return;
	await(1);
	kthread_park(thread);
	update(parked_data);
	kthread_unpark(thread);
	await(3);
	kthread_stop(thread);
}

CORRECT(kthread_park, update_while_parked, nobody, .steps = 3);

static int worker_data __used;

static void update_in_worker(struct kthread_work *work)
{
	update(worker_data);
}
static DEFINE_KTHREAD_WORK(worker_item, update_in_worker);

static void use_kthread_worker(void)
{
	struct kthread_worker *worker = kthread_create_worker(0, "once/worker");

	if (IS_ERR(worker))
		return;
	kthread_init_work(&worker_item, update_in_worker);
	update(worker_data);
	kthread_queue_work(worker, &worker_item);
	kthread_flush_work(&worker_item);
	update(worker_data);
	kthread_destroy_worker(worker);
}

CORRECT(kthread_worker, use_kthread_worker, nobody, .steps = 3);

/* In each of these the reader's section has begun before the grace period does. */
static int retired __used;

static void read_under_rcu(void)
{
	rcu_read_lock();
	load(retired);
	rcu_read_unlock();
}

static void write_after_rcu(void)
{
	synchronize_rcu();
	store(retired);
}

CORRECT(synchronize_rcu, read_under_rcu, write_after_rcu, .order = IN_TURN);

static int sched_retired __used;

static void read_without_preemption(void)
{
	preempt_disable();
	load(sched_retired);
	preempt_enable();
}

static void write_after_expedited(void)
{
	synchronize_rcu_expedited();
	store(sched_retired);
}

CORRECT(synchronize_rcu_sched, read_without_preemption, write_after_expedited, .order = IN_TURN);

DEFINE_STATIC_SRCU(srcu);
static int srcu_retired __used;

static void read_under_srcu(void)
{
	int index = srcu_read_lock(&srcu);

	load(srcu_retired);
	srcu_read_unlock(&srcu, index);
}

static void write_after_srcu(void)
{
	synchronize_srcu(&srcu);
	store(srcu_retired);
}

CORRECT(synchronize_srcu, read_under_srcu, write_after_srcu, .order = IN_TURN);

static struct rcu_head reclaim_head;
static int reclaimed __used;

static void read_before_callback(void)
{
	rcu_read_lock();
	load(reclaimed);
	rcu_read_unlock();
}

static void reclaim(struct rcu_head *head)
{
	store(reclaimed);
}

static void write_by_callback(void)
{
	call_rcu(&reclaim_head, reclaim);
	rcu_barrier();
	store(reclaimed);
}

CORRECT(call_rcu, read_before_callback, write_by_callback, .order = IN_TURN, .steps = 3);

static bool gate_open;
static int gated __used;

static void close_gate(void)
{
	WRITE_ONCE(gate_open, false);
}

/* The grace period is the only barrier on either side. */
static void open_after_grace_period(void)
{
	store(gated);
	synchronize_rcu_expedited();
	WRITE_ONCE(gate_open, true);
}

static bool pass_gate(void)
{
	bool open;

	rcu_read_lock();
	open = READ_ONCE(gate_open);
	if (open)
		load(gated);
	rcu_read_unlock();
	return open;
}

static void wait_at_gate(void)
{
	sleep_until(pass_gate());
}

CORRECT(grace_period_as_release, open_after_grace_period, wait_at_gate, .setup = close_gate);

static BLOCKING_NOTIFIER_HEAD(chain);
static int notified __used;

static int notice(struct notifier_block *block, unsigned long event, void *unused)
{
	update(notified);
	return NOTIFY_OK;
}

static struct notifier_block listener = { .notifier_call = notice };

static void listen(void)
{
	blocking_notifier_chain_register(&chain, &listener);
}

static void notify(void)
{
	blocking_notifier_call_chain(&chain, 0, NULL);
}

static void stop_listening(void)
{
	blocking_notifier_chain_unregister(&chain, &listener);
	update(notified);
}

CORRECT(notifier_chain, notify, stop_listening, .order = IN_TURN, .setup = listen);
