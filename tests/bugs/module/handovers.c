// SPDX-License-Identifier: GPL-2.0
/* Locks that leave their taker by a way that its own file does not show. */

#include <linux/rwsem.h>

#include "bugs.h"
#include "include/linux/spinlock_api.h"

static DECLARE_RWSEM(rwsem);

static void handed_on_elsewhere(void)
{
	take_and_hand_on(&rwsem);
	down_write(&rwsem);
	hand_on(&rwsem);
	down_read(&rwsem);
	up_read(&rwsem);
}
CORRECT_CASE(handed_on_elsewhere, LOCKDEP_SILENT);

static void handed_on_at_return(void)
{
	down_write(&rwsem);
	hand_on(&rwsem);
}

static void take_again(void)
{
	down_write(&rwsem);
	up_write(&rwsem);
	hand_on_wait();
}
CORRECT_CASE(handed_on_at_return, LOCKDEP_SILENT, take_again);

static DEFINE_SPINLOCK(dropped);
static DEFINE_SPINLOCK(bystander);

static void drop_in_core(void)
{
	spin_lock(&dropped);
	core_spin_unlock(&dropped);
	force_take_spinlock(&dropped);
	rescue(force_spinlock, &dropped);
}

static void dropped_by_core(void)
{
	drop_in_core();
	spin_lock(&dropped);
	spin_unlock(&dropped);
}
CORRECT_CASE(dropped_by_core, LOCKDEP_SILENT, rescue_wait);

static void dropped_with_preemption_off(void)
{
	preempt_disable();
	dropped_by_core();
	preempt_enable();
}
CORRECT_CASE(dropped_with_preemption_off, LOCKDEP_SILENT, rescue_wait);

/* The stale entry must make no edge to the second lock either. */
static void dropped_then_other_lock(void)
{
	preempt_disable();
	drop_in_core();
	spin_lock(&bystander);
	spin_lock(&dropped);
	spin_unlock(&dropped);
	spin_unlock(&bystander);
	preempt_enable();
}
CORRECT_CASE(dropped_then_other_lock, LOCKDEP_SILENT, rescue_wait);

static void dropped_before_return(void)
{
	drop_in_core();
}
CORRECT_CASE(dropped_before_return, LOCKDEP_SILENT, rescue_wait);

static DEFINE_RAW_SPINLOCK(masked);

static enum hrtimer_restart take_masked(struct hrtimer *timer)
{
	raw_spin_lock(&masked);
	raw_spin_unlock(&masked);
	return HRTIMER_NORESTART;
}

static void interrupt_before_masking(void)
{
	force_take_spinlock(&masked);
	rescue(force_spinlock, &masked);
	_raw_spin_lock_late_irq(&masked, take_masked);
	raw_spin_unlock_irq(&masked);
}
CORRECT_CASE(interrupt_before_masking, LOCKDEP_SILENT, rescue_wait);

/* Releasing the outer lock first lowers the preempt count, and the inner one is still held. */
static void double_hand_over_hand(void)
{
	static DEFINE_SPINLOCK(outer);
	static DEFINE_SPINLOCK(inner);

	spin_lock(&outer);
	spin_lock(&inner);	/* shows: double_hand_over_hand */
	spin_unlock(&outer);
	rescue(force_spinlock, &inner);
	spin_lock(&inner);	/* shows: double_hand_over_hand */
	spin_unlock(&inner);
	preempt_enable();
}
BUG_CASE(double_hand_over_hand, "double-lock", "own holder", LOCKDEP_TOO, rescue_wait);

static DEFINE_RAW_SPINLOCK(unmasked);

static enum hrtimer_restart take_unmasked(struct hrtimer *timer)
{
	raw_spin_lock(&unmasked);	/* shows: interrupt_after_unmasking */
	raw_spin_unlock(&unmasked);
	return HRTIMER_NORESTART;
}

static void interrupt_after_unmasking(void)
{
	static DEFINE_RAW_SPINLOCK(inner);

	raw_spin_lock_irq(&unmasked);	/* shows: interrupt_after_unmasking */
	raw_spin_lock_irq(&inner);
	raw_spin_unlock_irq(&inner);
	rescue(force_spinlock, &unmasked);
	in_hrtimer(take_unmasked);
	preempt_enable();
}
BUG_CASE(interrupt_after_unmasking, "double-lock", "interrupt of its holder", LOCKDEP_TOO, rescue_wait);

static DECLARE_RWSEM(io_rwsem);

static void begin_io(struct work_struct *work)
{
	down_read(&io_rwsem);
	down_read_non_owner(&io_rwsem);
	up_read(&io_rwsem);
}

static void reader_with_two_holds(void)
{
	in_work(begin_io);
	down_read(&io_rwsem);
	up_read_non_owner(&io_rwsem);
	up_read(&io_rwsem);
}
CORRECT_CASE(reader_with_two_holds, LOCKDEP_SILENT);

static DECLARE_RWSEM(in_flight);
static DEFINE_MUTEX(submit_mutex);

/* The only writer comes when the last submitter has gone. */
static void non_owner_in_both_orders(void)
{
	mutex_lock(&submit_mutex);
	down_read_non_owner(&in_flight);
	mutex_unlock(&submit_mutex);
	up_read_non_owner(&in_flight);

	down_write(&in_flight);
	mutex_lock(&submit_mutex);
	mutex_unlock(&submit_mutex);
	up_write(&in_flight);
}
CORRECT_CASE(non_owner_in_both_orders, LOCKDEP_SILENT);

static void poisoned_after_unlock(void)
{
	spinlock_t *lock = kmalloc(sizeof(*lock), GFP_SURE);

	spin_lock_init(lock);
	spin_lock(lock);
	core_unlock_and_free(lock);
}
CORRECT_CASE(poisoned_after_unlock, LOCKDEP_SILENT);

static void freed_instead_of_unlock(void)
{
	raw_spinlock_t *lock = kmalloc(sizeof(*lock), GFP_SURE);

	raw_spin_lock_init(lock);
	raw_spin_lock(lock);	/* shows: freed_instead_of_unlock */
	core_kfree(lock);	/* shows: freed_instead_of_unlock */
	preempt_enable();
}
BUG_CASE(freed_instead_of_unlock, "destroy-locked", "freed", LOCKDEP_TOO);

static irqreturn_t drop_and_retake(int line, void *mutex)
{
	mutex_unlock(mutex);
	mutex_lock(mutex);
	return IRQ_HANDLED;
}

static void nested_handler_retakes(void)
{
	static DEFINE_MUTEX(bus);

	core_nested_irq(&bus, drop_and_retake);
}
CORRECT_CASE(nested_handler_retakes, LOCKDEP_SILENT);

static void reader_adopted_by_core(void)
{
	static DECLARE_RWSEM(adopted);
	static DEFINE_MUTEX(config);

	down_read(&adopted);
	core_adopt_reader(&adopted);
	mutex_lock(&config);
	mutex_unlock(&config);
	up_read_non_owner(&adopted);

	mutex_lock(&config);
	down_write(&adopted);
	up_write(&adopted);
	mutex_unlock(&config);
}
CORRECT_CASE(reader_adopted_by_core, LOCKDEP_SILENT);
