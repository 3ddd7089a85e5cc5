// SPDX-License-Identifier: GPL-2.0
/* Data handed over by completions, wait queues, atomics and barriers. */

#include <linux/completion.h>
#include <linux/kref.h>
#include <linux/rcupdate.h>
#include <linux/sched.h>
#include <linux/semaphore.h>
#include <linux/seqlock.h>
#include <linux/wait.h>

#include "once.h"

static DECLARE_COMPLETION(plain_done);
HANDOVER(completion, complete(&plain_done), wait_for_completion(&plain_done));

static DECLARE_COMPLETION(timed_done);
HANDOVER(completion_timeout, complete(&timed_done),
	 expect(wait_for_completion_timeout(&timed_done, PATIENCE)));

static DECLARE_COMPLETION(signal_done);
HANDOVER(completion_interruptible, complete(&signal_done),
	 expect(!wait_for_completion_interruptible(&signal_done)));

static DECLARE_COMPLETION(killable_done);
HANDOVER(completion_killable_timeout, complete(&killable_done),
	 expect(wait_for_completion_killable_timeout(&killable_done, PATIENCE) > 0));

static DECLARE_COMPLETION(tried_done);
HANDOVER(completion_try, complete(&tried_done), sleep_until(try_wait_for_completion(&tried_done)));

static DECLARE_COMPLETION(all_done);

static void rearm_all_done(void)
{
	reinit_completion(&all_done);
}

HANDOVER(completion_done, complete_all(&all_done), sleep_until(completion_done(&all_done)),
	 .setup = rearm_all_done);

static struct semaphore items = __SEMAPHORE_INITIALIZER(items, 0);
HANDOVER(semaphore_as_signal, up(&items), down(&items));

static atomic_t released;
HANDOVER(atomic_release_acquire, atomic_inc_return_release(&released),
	 sleep_until(atomic_xchg_acquire(&released, 0)));

static int swapped;
HANDOVER(cmpxchg, cmpxchg(&swapped, 0, 1), sleep_until(cmpxchg(&swapped, 1, 0)));

/* The flags of the cases that cannot clear theirs as they take it. */
static int stored, fenced, fully_fenced, depended, loosely_set, woken, ready, sleeping;
static atomic_t counted;
static unsigned long busy;

static void reset_flags(void)
{
	WRITE_ONCE(stored, 0);
	WRITE_ONCE(fenced, 0);
	WRITE_ONCE(fully_fenced, 0);
	WRITE_ONCE(depended, 0);
	WRITE_ONCE(loosely_set, 0);
	WRITE_ONCE(woken, 0);
	WRITE_ONCE(ready, 0);
	WRITE_ONCE(sleeping, 0);
	atomic_set(&counted, 0);
	set_bit(0, &busy);
}

static void give_by_release(void)
{
	/* Pairs with take_by_acquire(). */
	smp_store_release(&stored, 1);
}

static void take_by_acquire(void)
{
	/* Pairs with give_by_release(). */
	spin_until(smp_load_acquire(&stored));
}

HANDOVER(store_release_load_acquire, give_by_release(), take_by_acquire(), .setup = reset_flags);

static int fenced_data __used;

static void give_by_wmb(void)
{
	store(fenced_data);
	/* Pairs with take_by_rmb(). */
	smp_wmb();
	WRITE_ONCE(fenced, 1);
}

static void take_by_rmb(void)
{
	spin_until(READ_ONCE(fenced));
	/* Pairs with give_by_wmb(). */
	smp_rmb();
	load(fenced_data);
}

CORRECT(wmb_rmb, give_by_wmb, take_by_rmb, .setup = reset_flags);

static void give_by_mb(void)
{
	/* Pairs with take_by_control(). */
	smp_mb();
	WRITE_ONCE(fully_fenced, 1);
}

static void take_by_control(void)
{
	smp_cond_load_acquire(&fully_fenced, VAL);
}

HANDOVER(mb_cond_load_acquire, give_by_mb(), take_by_control(), .setup = reset_flags);

static int slot __used;

static void consume_slot(void)
{
	load(slot);
	/* Pairs with the control dependency in refill_slot(). */
	smp_store_release(&depended, 1);
}

static void refill_slot(void)
{
	spin_until(READ_ONCE(depended));
	store(slot);
}

CORRECT(control_dependency, consume_slot, refill_slot, .setup = reset_flags);

static void give_loosely(void)
{
	/* Pairs with take_loosely(). */
	smp_mb();
	data_race(loosely_set = 1);	/* Cannot tear, as only one bit changes. */
}

static void take_loosely(void)
{
	/* The sleep makes the compiler load it again. */
	sleep_until(data_race(loosely_set));
	/* Pairs with give_loosely(). */
	smp_mb();
}

HANDOVER(data_race_flag_with_barriers, give_loosely(), take_loosely(), .setup = reset_flags);

static void give_by_inc(void)
{
	/* Pairs with the acquire of the count. */
	smp_mb__before_atomic();
	atomic_inc(&counted);
}

HANDOVER(mb_before_atomic, give_by_inc(), spin_until(atomic_read_acquire(&counted)),
	 .setup = reset_flags);
HANDOVER(test_bit_acquire, clear_bit_unlock(0, &busy), spin_until(!test_bit_acquire(0, &busy)),
	 .setup = reset_flags);

static atomic_t unrelated;
static DEFINE_SPINLOCK(unrelated_lock);
static atomic_t after_rmw, after_lock, after_sleep;

/* An atomic that returns a value is a full barrier, whatever its variable. */
static void give_after_rmw(void)
{
	atomic_inc_return(&unrelated);
	atomic_set(&after_rmw, 1);
}

HANDOVER(barrier_of_unrelated_atomic, give_after_rmw(), spin_until(atomic_xchg(&after_rmw, 0)));

static void give_after_lock(void)
{
	spin_lock(&unrelated_lock);
	/* Pairs with the exchange of the flag. */
	smp_mb__after_spinlock();
	atomic_set(&after_lock, 1);
	spin_unlock(&unrelated_lock);
}

HANDOVER(mb_after_spinlock, give_after_lock(), spin_until(atomic_xchg(&after_lock, 0)));

/* So is a change of the task's state. */
static void give_after_state_change(void)
{
	set_current_state(TASK_UNINTERRUPTIBLE);
	atomic_set(&after_sleep, 1);
	__set_current_state(TASK_RUNNING);
}

HANDOVER(barrier_of_set_current_state, give_after_state_change(),
	 spin_until(atomic_xchg(&after_sleep, 0)));

static DECLARE_WAIT_QUEUE_HEAD(queue);

static void give_by_wake_up(void)
{
	/* Pairs with take_by_wait_event(). */
	smp_store_release(&woken, 1);
	wake_up_interruptible(&queue);
}

static void take_by_wait_event(void)
{
	/* Pairs with give_by_wake_up(). */
	expect(!wait_event_interruptible(queue, smp_load_acquire(&woken)));
}

HANDOVER(wait_event, give_by_wake_up(), take_by_wait_event(), .setup = reset_flags);

static DECLARE_WAIT_QUEUE_HEAD(blocked_queue);
static int blocked_data __used;

static void block_on_queue(void)
{
	DEFINE_WAIT_FUNC(entry, woken_wake_function);

	add_wait_queue(&blocked_queue, &entry);
	step();
	expect(wait_woken(&entry, TASK_UNINTERRUPTIBLE, PATIENCE));
	remove_wait_queue(&blocked_queue, &entry);
	update(blocked_data);
}

static void wake_the_blocked(void)
{
	update(blocked_data);
	wake_up(&blocked_queue);
}

CORRECT(wake_up_alone, block_on_queue, wake_the_blocked, .order = IN_TURN, .steps = 3);

static struct task_struct *sleeper;
static int sleeper_data __used;

/* Here a sleep is the synchronisation: it ends early only if it is woken. */
static void sleep_until_woken(void)
{
	sleeper = current;
	set_current_state(TASK_UNINTERRUPTIBLE);
	/* Pairs with wake_the_sleeper(). */
	smp_store_release(&sleeping, 1);
	expect(schedule_timeout(PATIENCE));
	update(sleeper_data);
}

static void wake_the_sleeper(void)
{
	/* Pairs with sleep_until_woken(). */
	sleep_until(smp_load_acquire(&sleeping));
	update(sleeper_data);
	wake_up_process(sleeper);
}

CORRECT(wake_up_process, sleep_until_woken, wake_the_sleeper, .setup = reset_flags);

static struct task_struct *napper;
static int napper_data __used;

static void nap_until_woken(void)
{
	napper = current;
	/* Pairs with wake_the_napper(). */
	smp_store_release(&ready, 1);
	expect(schedule_timeout_uninterruptible(PATIENCE));
	update(napper_data);
}

static void wake_the_napper(void)
{
	/* Pairs with nap_until_woken(). */
	sleep_until(smp_load_acquire(&ready));
	sleep_until(READ_ONCE(napper->__state) == TASK_UNINTERRUPTIBLE);
	update(napper_data);
	wake_up_process(napper);
}

CORRECT(timed_sleep_cut_short, nap_until_woken, wake_the_napper, .setup = reset_flags);

struct message {
	int text;
};

static struct message message;
static struct message __rcu *mailbox;

static void empty_mailbox(void)
{
	RCU_INIT_POINTER(mailbox, NULL);
}

static void post_message(void)
{
	store(message.text);
	rcu_assign_pointer(mailbox, &message);
}

static void read_message(void)
{
	spin_until(rcu_access_pointer(mailbox));
	rcu_read_lock();
	load(rcu_dereference(mailbox)->text);
	rcu_read_unlock();
}

CORRECT(address_dependency, post_message, read_message, .setup = empty_mailbox);

static seqcount_t sequence = SEQCNT_ZERO(sequence);
static unsigned int old_sequence;

static void note_sequence(void)
{
	old_sequence = read_seqcount_begin(&sequence);
}

static void bump_sequence(void)
{
	preempt_disable();
	write_seqcount_begin(&sequence);
	write_seqcount_end(&sequence);
	preempt_enable();
}

HANDOVER(seqcount_handover, bump_sequence(),
	 spin_until(read_seqcount_begin(&sequence) != old_sequence), .setup = note_sequence);

static DEFINE_SEQLOCK(clock_lock);
static int clock_value __used;

static void set_clock(void)
{
	write_seqlock(&clock_lock);
	store(clock_value);
	write_sequnlock(&clock_lock);
}

static void get_clock(void)
{
	unsigned int start;

	do {
		start = read_seqbegin(&clock_lock);
		use(clock_value);
	} while (read_seqretry(&clock_lock, start));
	step();
}

CORRECT(seqlock_reader, set_clock, get_clock, .order = EITHER_ORDER);

static int asm_flag, asm_lock;

static void give_by_asm(void)
{
	asm volatile("movl $1, %0" : "=m"(asm_flag) : : "memory");
}

static int exchange_by_asm(int *word, int value)
{
	asm volatile("xchgl %0, %1" : "+r"(value), "+m"(*word) : : "memory");
	return value;
}

HANDOVER(inline_asm_release, give_by_asm(), spin_until(xchg(&asm_flag, 0)));
SECTIONS(inline_asm_lock, spin_until(!exchange_by_asm(&asm_lock, 1)), exchange_by_asm(&asm_lock, 0),
	 spin_until(!xchg(&asm_lock, 1)), xchg(&asm_lock, 0));

static union {
	u32 whole;
	u16 halves[2];
} mixed;
HANDOVER(flag_of_mixed_sizes, xchg(&mixed.halves[1], 1), spin_until(xchg(&mixed.whole, 0)));

static DECLARE_BITMAP(wide_bits, 256);
HANDOVER(bit_beyond_first_word, test_and_set_bit(200, wide_bits),
	 spin_until(xchg(&wide_bits[BIT_WORD(200)], 0)));
