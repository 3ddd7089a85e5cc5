/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A case is a function that a system call runs on CPU 0. To add one, write it and
 *
 *	BUG_CASE(function, "kind", "words of the report's detail", LOCKDEP_TOO);
 *
 * Each line with the comment "shows: function" must be in a stack of its report.
 * The same task runs a case's .repair in its next system call.
 */
#ifndef _BUGS_H
#define _BUGS_H

#include <linux/delay.h>
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

/* Whether a kernel with lockdep and its debugging options complains of the case. */
enum lockdep_verdict { LOCKDEP_SILENT, LOCKDEP_TOO };

struct bug_case {
	const char *name;
	void (*run)(void);
	const char *kind;
	const char *detail;
	enum lockdep_verdict lockdep;
	void (*repair)(void);
};

#define BUG_TABLE "bug_cases"

#define BUG_CASE(function, ...)								\
	static const struct bug_case case_##function = { #function, function, __VA_ARGS__ };	\
	static const struct bug_case *const entry_##function __used __section(BUG_TABLE) =	\
		&case_##function

#define CORRECT_CASE(function, ...) BUG_CASE(function, "correct", "-", __VA_ARGS__)

#define GFP_SURE (GFP_KERNEL | __GFP_NOFAIL)

/* The rest are uninstrumented. This is a byte of the calling process. */
extern const char __user *user_byte;

/* Each runs @function in that context, and waits for its end. */
void in_thread(int (*function)(void *unused));
void in_work(work_func_t function);
void in_timer(void (*function)(struct timer_list *timer));
void in_hrtimer(enum hrtimer_restart (*function)(struct hrtimer *timer));

/*
 * A while from now, CPU 1 has @release let @lock go, so that a deadlock ends. The caller
 * must hold @lock already, or a slow CPU 0 would take it only after the release.
 */
void rescue(void (*release)(void *lock), void *lock);
void rescue_wait(void);
void force_mutex(void *lock);
void force_spinlock(void *lock);
void force_take_spinlock(void *lock);
void force_read_rwlock(void *lock);
void force_write_rwsem(void *lock);

void core_mutex_lock(struct mutex *mutex);
void core_mutex_unlock(struct mutex *mutex);
void core_spin_lock(spinlock_t *lock);
void core_spin_unlock(spinlock_t *lock);
void core_mutex_init(struct mutex *mutex);
void core_adopt_reader(struct rw_semaphore *rwsem);
void core_lend(spinlock_t *optional);
void core_promote(struct mutex *mutex);
void core_call_then_nest(struct mutex *mutex, void (*first)(void), void (*nested)(void));
void core_kfree(void *object);
void core_unlock_and_free(spinlock_t *lock);
void core_nested_irq(struct mutex *mutex, irq_handler_t handler);

struct library_port {
	int role;
	struct mutex mutex;
};

void library_reset(struct library_port *port);
void __noreturn library_exit(struct completion *done);

/* In giver.c, which is instrumented. A work item releases @rwsem a while from now. */
void hand_on(struct rw_semaphore *rwsem);
void take_and_hand_on(struct rw_semaphore *rwsem);
void hand_on_wait(void);

extern struct rw_semaphore public_rwsem;

/* In annotations.c, for exempting.ko. */
void take_client_in_both_orders(bool (*exempt)(struct mutex *mutex));

/* Uninstrumented, for lock_set_cmp_fn(). */
int any_order(const struct lockdep_map *a, const struct lockdep_map *b);

static __always_inline void lock_pair(struct mutex *outer, struct mutex *inner)
{
	mutex_lock(outer);
	mutex_lock(inner);
	mutex_unlock(inner);
	mutex_unlock(outer);
}

/* The two @peers get one class. @exempt returns false if this kernel cannot exempt that. */
static __always_inline void in_both_orders(struct mutex *peers, bool (*exempt)(struct mutex *mutex))
{
	int i;

	for (i = 0; i < 2; i++)
		mutex_init(&peers[i]);
	if (exempt && !exempt(peers))
		return;
	lock_pair(&peers[0], &peers[1]);
	lock_pair(&peers[1], &peers[0]);
}

static inline void promote(struct mutex *mutex)
{
#ifdef CONFIG_LOCKDEP
	static struct lock_class_key promoted;

	lockdep_set_class(mutex, &promoted);
#endif
}

/* What leaky.ko leaves behind is stopped after ksan has seen it, and before the code goes. */
struct leftovers {
	struct task_struct *thread;
	struct timer_list *timer;
	struct hrtimer *hrtimer;
	struct delayed_work *work;
	struct mutex *mutex;
};

extern struct leftovers leftovers;
extern struct notifier_block leftovers_block;

#endif
