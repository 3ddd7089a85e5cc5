// SPDX-License-Identifier: GPL-2.0
/* Sleeping, and what callbacks leave behind. No case here really sleeps where it may not. */

#include <linux/anon_inodes.h>
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/kthread.h>
#include <linux/rwsem.h>
#include <linux/uaccess.h>

#include "bugs.h"

static DEFINE_SPINLOCK(atomic_lock);

static void mutex_under_spinlock(void)
{
	static DEFINE_MUTEX(mutex);

	spin_lock(&atomic_lock);	/* shows: mutex_under_spinlock */
	mutex_lock(&mutex);	/* shows: mutex_under_spinlock */
	mutex_unlock(&mutex);
	spin_unlock(&atomic_lock);
}
BUG_CASE(mutex_under_spinlock, "sleep-in-atomic", "under a spinlock", LOCKDEP_TOO);

static void copy_under_spinlock(void)
{
	char byte;

	spin_lock(&atomic_lock);	/* shows: copy_under_spinlock */
	WARN_ON(copy_from_user(&byte, user_byte, 1));	/* shows: copy_under_spinlock */
	spin_unlock(&atomic_lock);
}
BUG_CASE(copy_under_spinlock, "sleep-in-atomic", "under a spinlock", LOCKDEP_TOO);

static void allocate_in_timer(struct timer_list *timer)
{
	kfree(kmalloc(8, GFP_KERNEL));	/* shows: sleep_in_softirq */
}

static void sleep_in_softirq(void)
{
	in_timer(allocate_in_timer);
}
BUG_CASE(sleep_in_softirq, "sleep-in-atomic", "in a softirq", LOCKDEP_TOO);

static enum hrtimer_restart yield_in_hrtimer(struct hrtimer *timer)
{
	cond_resched();	/* shows: sleep_in_hardirq */
	return HRTIMER_NORESTART;
}

static void sleep_in_hardirq(void)
{
	in_hrtimer(yield_in_hrtimer);
}
BUG_CASE(sleep_in_hardirq, "sleep-in-atomic", "in an interrupt", LOCKDEP_TOO);

static void wait_with_preemption_off(void)
{
	DECLARE_COMPLETION_ONSTACK(done);

	complete(&done);
	preempt_disable();
	wait_for_completion(&done);	/* shows: wait_with_preemption_off */
	preempt_enable();
}
BUG_CASE(wait_with_preemption_off, "sleep-in-atomic", "preemption off", LOCKDEP_TOO);

static void allocate_with_irqs_off(void)
{
	local_irq_disable();
	kfree(kstrdup("text", GFP_KERNEL));	/* shows: allocate_with_irqs_off */
	local_irq_enable();
}
BUG_CASE(allocate_with_irqs_off, "sleep-in-atomic", "interrupts off", LOCKDEP_TOO);

static void might_sleep_in_rcu(void)
{
	rcu_read_lock();
	might_sleep();	/* shows: might_sleep_in_rcu */
	rcu_read_unlock();
}
BUG_CASE(might_sleep_in_rcu, "sleep-in-atomic", "RCU read section", LOCKDEP_TOO);

static void atomic_without_sleeping(void)
{
	static DEFINE_MUTEX(mutex);
	char byte;

	spin_lock(&atomic_lock);
	kfree(kmalloc(8, GFP_ATOMIC));
	kfree(kmalloc(8, GFP_NOWAIT));
	udelay(1);
	if (mutex_trylock(&mutex))
		mutex_unlock(&mutex);
	pagefault_disable();
	WARN_ON(copy_from_user(&byte, user_byte, 1));
	pagefault_enable();
	cond_resched_lock(&atomic_lock);
	spin_unlock(&atomic_lock);

	mutex_lock(&mutex);
	migrate_disable();
	usleep_range(10, 20);
	migrate_enable();
	mutex_unlock(&mutex);
}
CORRECT_CASE(atomic_without_sleeping, LOCKDEP_SILENT);

static void leak_preemption(struct timer_list *timer)
{
	preempt_disable();
}	/* shows: timer_leaks_preemption */

static void timer_leaks_preemption(void)
{
	in_timer(leak_preemption);
}
BUG_CASE(timer_leaks_preemption, "context-leak", "preemption off", LOCKDEP_TOO);

static void leak_irqs(struct work_struct *work)
{
	local_irq_disable();
}	/* shows: work_leaks_irqs */

static void work_leaks_irqs(void)
{
	in_work(leak_irqs);
}
BUG_CASE(work_leaks_irqs, "context-leak", "interrupts off", LOCKDEP_TOO);

static ssize_t leak_rcu(struct kiocb *request, struct iov_iter *to)
{
	rcu_read_lock();
	return 0;
}	/* shows: handler_leaks_rcu */

static void handler_leaks_rcu(void)
{
	static const struct file_operations fops = { .owner = THIS_MODULE, .read_iter = leak_rcu };
	struct file *file = anon_inode_getfile("bugs", &fops, NULL, O_RDONLY);
	char byte;

	if (WARN_ON(IS_ERR(file)))
		return;

	kernel_read(file, &byte, 1, NULL);	/* shows: handler_leaks_rcu */
	rcu_read_unlock();
	fput(file);
}
BUG_CASE(handler_leaks_rcu, "context-leak", "RCU read section", LOCKDEP_SILENT);

static DEFINE_MUTEX(kept_mutex);
static DEFINE_SPINLOCK(kept_lock);
static DECLARE_RWSEM(kept_rwsem);

static void repair_mutex(void)
{
	core_mutex_init(&kept_mutex);
}

static void keep_in_work(struct work_struct *work)
{
	mutex_lock(&kept_mutex);	/* shows: work_keeps_mutex */
}	/* shows: work_keeps_mutex */

static void work_keeps_mutex(void)
{
	in_work(keep_in_work);
}
BUG_CASE(work_keeps_mutex, "lock-held", "callback ends", LOCKDEP_TOO, repair_mutex);

static void keep_in_timer(struct timer_list *timer)
{
	spin_lock(&kept_lock);	/* shows: timer_keeps_spinlock */
}

static void timer_keeps_spinlock(void)
{
	in_timer(keep_in_timer);
	force_spinlock(&kept_lock);
}
BUG_CASE(timer_keeps_spinlock, "lock-held", "callback ends", LOCKDEP_TOO);

static int keep_in_thread(void *unused)
{
	mutex_lock(&kept_mutex);	/* shows: thread_keeps_mutex */
	return 0;
}

static void thread_keeps_mutex(void)
{
	in_thread(keep_in_thread);
}
BUG_CASE(thread_keeps_mutex, "lock-held", "thread ends", LOCKDEP_TOO, repair_mutex);

static int keep_and_exit(void *unused)
{
	mutex_lock(&kept_mutex);	/* shows: thread_exits_with_mutex */
	kthread_complete_and_exit(NULL, 0);
}

static void thread_exits_with_mutex(void)
{
	in_thread(keep_and_exit);
}
BUG_CASE(thread_exits_with_mutex, "lock-held", "thread ends", LOCKDEP_TOO, repair_mutex);

static void syscall_keeps_mutex(void)
{
	mutex_lock(&kept_mutex);	/* shows: syscall_keeps_mutex */
}
BUG_CASE(syscall_keeps_mutex, "lock-held", "system call ends", LOCKDEP_TOO, repair_mutex);

static void syscall_keeps_reader(void)
{
	down_read(&kept_rwsem);	/* shows: syscall_keeps_reader */
}

static void repair_reader(void)
{
	up_read(&kept_rwsem);
}
BUG_CASE(syscall_keeps_reader, "lock-held", "system call ends", LOCKDEP_TOO, repair_reader);

static void balanced_work(struct work_struct *work)
{
	mutex_lock(&kept_mutex);
	rcu_read_lock();
	spin_lock_irq(&atomic_lock);
	rcu_read_unlock();
	spin_unlock_irq(&atomic_lock);
	core_mutex_unlock(&kept_mutex);
}

/* The core kernel runs the callback inside the caller's own lock. */
static void callbacks_balanced(void)
{
	static DEFINE_MUTEX(outer);
	struct execute_work direct;

	in_work(balanced_work);
	mutex_lock(&outer);
	execute_in_process_context(balanced_work, &direct);
	mutex_unlock(&outer);
}
CORRECT_CASE(callbacks_balanced, LOCKDEP_SILENT);

static DEFINE_SPINLOCK(journal_lock);

static void unlock_journal(struct work_struct *work)
{
	spin_unlock(&journal_lock);
}

/* Outside of interrupts the core calls the function at once, as it does a closure's. */
static void work_function_called_directly(void)
{
	static struct execute_work work;

	spin_lock(&journal_lock);
	execute_in_process_context(unlock_journal, &work);
}
CORRECT_CASE(work_function_called_directly, LOCKDEP_SILENT);
