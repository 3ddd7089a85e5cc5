// SPDX-License-Identifier: GPL-2.0
/* Where the starts and ends of functions that may be callbacks come in. */

#include "hooks/hooks.h"

#include <linux/kthread.h>

#include "locking/atomic.h"
#include "hb/callback.h"
#include "base/params.h"

static bool is_callback(unsigned int kind, unsigned long function, unsigned long caller)
{
	return ksan_in_range(&ksan_kernel_image.range, caller) &&
	       (kind != KSAN_CALLBACK_THREAD ||
		(in_task() && (unsigned long)kthread_func(current) == function));
}

/* Returns what __ksan_callback_end() is given. */
u64 __ksan_callback(unsigned int kind, const void *object, u64 floor, unsigned long function,
		    unsigned long caller)
{
	struct ksan_context *context = ksan_context();

	if (!context || context->busy || !READ_ONCE(ksan_enabled) ||
	    !is_callback(kind, function, caller))
		return 0;

	ksan_callback_begin(context, kind, object, floor, function);
	if (context->locks.count)
		ksan_locks_prune(&context->locks);
	return ksan_callback_state(context);
}
EXPORT_SYMBOL(__ksan_callback);

void __ksan_callback_end(unsigned int kind, const void *object, u64 state)
{
	struct ksan_context *context = ksan_context();

	if (state && context && state != ksan_callback_state(context) && READ_ONCE(ksan_enabled)) {
		ksan_context_enter(context, NULL);
		ksan_check_returning(context, kind, state, _RET_IP_);
		ksan_context_leave(context);
	}

	if (kind == KSAN_CALLBACK_DEFERRED || kind == KSAN_CALLBACK_ESCAPING)
		ksan_callback_end(context, object);
	else if (kind == KSAN_CALLBACK_THREAD && state && context)
		WRITE_ONCE(context->running, 0);
}
EXPORT_SYMBOL(__ksan_callback_end);
