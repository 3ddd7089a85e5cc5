// SPDX-License-Identifier: GPL-2.0
/* Where the blocks and indirect calls of code built with --trace come in. */

#include "hooks/hooks.h"

#include "base/params.h"
#include "context/trace.h"

void __tsan_func_entry(void *index)
{
	unsigned long flags = user_access_save();

	if (READ_ONCE(ksan_enabled))
		ksan_trace_block(index, _RET_IP_);
	user_access_restore(flags);
}
EXPORT_SYMBOL(__tsan_func_entry);

void __ksan_indirect_call(const void *callee)
{
	if (READ_ONCE(ksan_enabled))
		ksan_trace_call(_RET_IP_, (unsigned long)callee);
}
EXPORT_SYMBOL(__ksan_indirect_call);
