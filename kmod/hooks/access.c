// SPDX-License-Identifier: GPL-2.0
/* Where function entries and accesses come in from instrumented code. */

#include "hooks/hooks.h"

#include "hb/floor.h"
#include "hb/past_access.h"
#include "hooks/examine.h"

static_assert(KSAN_ACCESS_WRITE == KCSAN_ACCESS_WRITE);
static_assert(KSAN_ACCESS_COMPOUND == KCSAN_ACCESS_COMPOUND);
static_assert(KSAN_ACCESS_MARKED == KCSAN_ACCESS_ATOMIC);
static_assert(KSAN_ACCESS_ASSERT == KCSAN_ACCESS_ASSERT);
static_assert(KSAN_ACCESS_REORDERED == KCSAN_ACCESS_SCOPED);

/* What ksan keeps in the instrumented function's struct kcsan_scoped_access. */
struct ksan_scope {
	struct ksan_watchpoint *watchpoint;
	unsigned long pc;
};

void *__ksan_enter(void)
{
	struct ksan_context *context = ksan_context_of(preempt_count()) ?: ksan_dummy_context;

	/* A stop_machine() thread's context is not cached, as each of its entries must come here. */
	if (ksan_is_stopper()) {
		ksan_past_accesses_void_all();
		this_cpu_write(ksan_cached_context, ksan_dummy_context);
	}
	return context;
}
EXPORT_SYMBOL(__ksan_enter);

/* This is out of line, since objtool allows no check of a stack canary while user access is on. */
static noinline void check_access(const void *address, size_t size, int type, void *site_flag,
				  void *gate_flag, const char *name, unsigned long pc,
				  const void *sp)
{
	struct ksan_access_info info = { site_flag, gate_flag, pc, name };

	if (ksan_stack_has_room())
		ksan_examine_access(address, size, type, &info, sp, NULL);
}

void __kcsan_check_access(const void *address, unsigned long size, int type, void *site_flag,
			  void *gate_flag, const char *name)
{
	unsigned long flags = user_access_save();

	check_access(address, size, type, site_flag, gate_flag, name, _RET_IP_,
		     __builtin_frame_address(0));
	user_access_restore(flags);
}
EXPORT_SYMBOL(__kcsan_check_access);

void *__ksan_begin_scope(const void *address, size_t size, int type, void *site_flag,
			 void *storage)
{
	struct ksan_access_info info = { .flag = site_flag, .pc = _RET_IP_, .scoped = true };
	struct ksan_scope *scope = storage;

	*scope = (struct ksan_scope) { .pc = info.pc };
	if (!READ_ONCE(info.flag->disabled) && ksan_stack_has_room())
		ksan_examine_access(address, size, type, &info, __builtin_frame_address(0),
				    &scope->watchpoint);
	return storage;
}
EXPORT_SYMBOL(__ksan_begin_scope);

void kcsan_end_scoped_access(void *storage)
{
	const struct ksan_scope *scope = storage;

	if (scope->watchpoint)
		ksan_examine_scope_end(scope->watchpoint, _RET_IP_, scope->pc);
}
EXPORT_SYMBOL(kcsan_end_scoped_access);
