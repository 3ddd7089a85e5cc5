// SPDX-License-Identifier: GPL-2.0
/* Where the starts and ends of functions that may be callbacks come in. */

#include "hooks/hooks.h"

#include <linux/kthread.h>
#include <linux/workqueue.h>

#include "base/params.h"
#include "hb/deferred.h"
#include "hb/kthread.h"
#include "locking/atomic.h"

/* The plugin goes by a function's type alone, so check that the core kernel has called it. */
static bool is_callback(unsigned int kind, const void *function, const void *caller)
{
	return ksan_in_range(&ksan_kernel_image.range, (unsigned long)caller) &&
	       (kind != KSAN_CALLBACK_THREAD || (in_task() && kthread_func(current) == function));
}

static bool is_deferred(unsigned int kind)
{
	return kind == KSAN_CALLBACK_DEFERRED || kind == KSAN_CALLBACK_ESCAPING;
}

/* A library may call a work function itself, as closures do, and then its caller sets the rules. */
static bool is_called_directly(const struct ksan_context *context, const void *object)
{
	if (!in_task() || in_serving_softirq())
		return false;
	if (current_work())
		return current_work() != object || context->callback.object == object;

	/* With PREEMPT_RT, irq_work has a thread on each CPU. */
	return !IS_ENABLED(CONFIG_PREEMPT_RT) || !is_percpu_thread();
}

unsigned long __ksan_callback(unsigned int kind, const void *object, unsigned long floor,
			      const void *function, const void *caller)
{
	struct ksan_context *context = ksan_context();

	if (!context || context->busy || !READ_ONCE(ksan_enabled) ||
	    !is_callback(kind, function, caller) ||
	    (is_deferred(kind) && is_called_directly(context, object)))
		return 0;

	if (!in_task()) {
		context->hb.has_released = false;
		context->hb.has_polled = false;
	}
	if (is_deferred(kind))
		ksan_deferred_begin(context, object, floor, (unsigned long)function,
				    kind == KSAN_CALLBACK_ESCAPING);
	else if (kind == KSAN_CALLBACK_THREAD)
		ksan_kthread_begin(context, floor, (unsigned long)function);
	else if (kind == KSAN_CALLBACK_IRQ)
		ksan_irq_handler_begin(context, floor);

	if (context->locks.count)
		ksan_locks_prune(&context->locks);
	return ksan_atomic_state(context);
}
EXPORT_SYMBOL(__ksan_callback);

void __ksan_callback_end(unsigned int kind, const void *object, unsigned long state)
{
	struct ksan_context *context = ksan_context();

	if (state && context && state != ksan_atomic_state(context) && READ_ONCE(ksan_enabled) &&
	    ksan_stack_has_room()) {
		ksan_context_enter(context, NULL);
		ksan_check_returning(context, kind, state, _RET_IP_);
		ksan_context_leave(context);
	}

	/* No seqlock read section outlasts a work item or an interrupt's callback. */
	if ((is_deferred(kind) || !in_task()) && state && context)
		ksan_seq_reads_over(&context->regions);

	if (is_deferred(kind))
		ksan_deferred_end(context, object, state);
	else if (kind == KSAN_CALLBACK_THREAD && state && context)
		ksan_kthread_end(context);
}
EXPORT_SYMBOL(__ksan_callback_end);
