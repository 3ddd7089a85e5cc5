// SPDX-License-Identifier: GPL-2.0
/* Plain accesses under each kind of lock. */

#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/spinlock.h>
#include <linux/bit_spinlock.h>

#include "litmus.h"

static DEFINE_SPINLOCK(lock);
static DEFINE_SPINLOCK(bh_lock);
static DEFINE_SPINLOCK(irq_lock);
static DEFINE_RAW_SPINLOCK(raw_lock);
static DEFINE_RWLOCK(rwlock);
static DEFINE_MUTEX(mutex);
static DECLARE_RWSEM(rwsem);
static unsigned long lock_bits;
static long guarded __used;

static void under_spin_lock(void)
{
	spin_lock(&lock);
	guarded++;
	spin_unlock(&lock);
}

static void under_spin_trylock(void)
{
	while (!spin_trylock(&lock))
		cpu_relax();
	guarded++;
	spin_unlock(&lock);
}

GUARDED(spin_lock, KTHREAD(under_spin_lock), KTHREAD(under_spin_trylock));

static void under_spin_lock_bh(void)
{
	spin_lock_bh(&bh_lock);
	guarded++;
	spin_unlock_bh(&bh_lock);
}

GUARDED(spin_lock_bh, KTHREAD(under_spin_lock_bh), SOFTIRQ(under_spin_lock_bh));

static void under_spin_lock_irq(void)
{
	spin_lock_irq(&irq_lock);
	guarded++;
	spin_unlock_irq(&irq_lock);
}

static void under_spin_lock_irqsave(void)
{
	unsigned long flags;

	spin_lock_irqsave(&irq_lock, flags);
	guarded++;
	spin_unlock_irqrestore(&irq_lock, flags);
}

GUARDED(spin_lock_irq, KTHREAD(under_spin_lock_irq), HARDIRQ(under_spin_lock_irqsave));

static void under_raw_spin_lock(void)
{
	raw_spin_lock(&raw_lock);
	guarded++;
	raw_spin_unlock(&raw_lock);
}

GUARDED(raw_spin_lock, KTHREAD(under_raw_spin_lock), SYSCALL(under_raw_spin_lock));

static DEFINE_RAW_SPINLOCK(raw_irq_lock);

static void under_raw_lock_irq(void)
{
	raw_spin_lock_irq(&raw_irq_lock);
	guarded++;
	raw_spin_unlock_irq(&raw_irq_lock);
}

static void under_raw_lock_irqsave(void)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&raw_irq_lock, flags);
	guarded++;
	raw_spin_unlock_irqrestore(&raw_irq_lock, flags);
}

GUARDED(raw_spin_lock_irq, KTHREAD(under_raw_lock_irq), HARDIRQ(under_raw_lock_irqsave));

static void under_mutex(void)
{
	mutex_lock(&mutex);
	guarded++;
	mutex_unlock(&mutex);
}

GUARDED(mutex, KTHREAD(under_mutex), KTHREAD(under_mutex));

static void under_write_lock(void)
{
	write_lock(&rwlock);
	guarded++;
	write_unlock(&rwlock);
}

static void under_read_lock(void)
{
	read_lock(&rwlock);
	use(guarded);
	read_unlock(&rwlock);
}

GUARDED(rwlock, KTHREAD(under_write_lock), KTHREAD(under_read_lock));

static void under_down_write(void)
{
	down_write(&rwsem);
	guarded++;
	up_write(&rwsem);
}

static void under_down_read(void)
{
	down_read(&rwsem);
	use(guarded);
	up_read(&rwsem);
}

GUARDED(rwsem, KTHREAD(under_down_write), KTHREAD(under_down_read));

static void under_bit_lock(void)
{
	bit_spin_lock(0, &lock_bits);
	guarded++;
	bit_spin_unlock(0, &lock_bits);
}

GUARDED(bit_spin_lock, KTHREAD(under_bit_lock), KTHREAD(under_bit_lock));

static void under_bit_lock_plain_unlock(void)
{
	bit_spin_lock(0, &lock_bits);
	guarded++;
	__bit_spin_unlock(0, &lock_bits);
}

GUARDED(bit_spin_lock_plain_unlock, KTHREAD(under_bit_lock_plain_unlock),
	KTHREAD(under_bit_lock_plain_unlock));

static void under_unwatched_lock(void)
{
	unwatched_lock();
	guarded++;
	unwatched_unlock();
}

GUARDED(unwatched_lock, KTHREAD(under_unwatched_lock), KTHREAD(under_unwatched_lock));

static void with_irqs_off(void)
{
	unsigned long flags;

	local_irq_save(flags);
	guarded++;
	local_irq_restore(flags);
}

GUARDED(irqs_off, KTHREAD(with_irqs_off), HARDIRQ(with_irqs_off), .one_cpu = true);

static void with_softirqs_off(void)
{
	keep_softirqs_out();
	guarded++;
	let_softirqs_in();
}

GUARDED(softirqs_off, KTHREAD(with_softirqs_off), SOFTIRQ(with_softirqs_off), .one_cpu = true);

static void assert_under_lock(void)
{
	spin_lock(&lock);
	ASSERT_EXCLUSIVE_ACCESS(guarded);
	guarded++;
	spin_unlock(&lock);
}

static void assert_scope_under_lock(void)
{
	spin_lock(&lock);
	{
		ASSERT_EXCLUSIVE_ACCESS_SCOPED(guarded);
		guarded++;
	}
	spin_unlock(&lock);
}

GUARDED(exclusive_access_kept, KTHREAD(assert_under_lock), KTHREAD(assert_scope_under_lock));
