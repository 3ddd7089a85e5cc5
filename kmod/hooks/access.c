// SPDX-License-Identifier: GPL-2.0
/* Where function entries and accesses come in from watched code. */

#include "hooks/hooks.h"

#include "hb/floor.h"

static_assert(KSAN_ACCESS_WRITE == KCSAN_ACCESS_WRITE);
static_assert(KSAN_ACCESS_COMPOUND == KCSAN_ACCESS_COMPOUND);
static_assert(KSAN_ACCESS_MARKED == KCSAN_ACCESS_ATOMIC);
static_assert(KSAN_ACCESS_ASSERT == KCSAN_ACCESS_ASSERT);
static_assert(KSAN_ACCESS_REORDERED == KCSAN_ACCESS_SCOPED);

/* The entry code did not find its context in this CPU's cache. */
void *__ksan_enter_v3(void)
{
	struct ksan_context *context = ksan_context_of(preempt_count()) ?: ksan_no_context;

	/* So that its next entry comes here too. */
	if (ksan_order_check_stopper())
		this_cpu_write(ksan_cached_context, ksan_no_context);
	return context;
}
EXPORT_SYMBOL(__ksan_enter_v3);

/* Apart, since objtool allows no check of a stack canary while user access is on. */
static noinline void check_access(const void *address, size_t size, int type, void *power,
				  void *gate, const char *name, unsigned long pc, const void *sp)
{
	struct ksan_place place = { power, gate, pc, name, KSAN_ROLE_ACCESS };

	ksan_detect_access(address, size, type, &place, sp, NULL);
}

/* Has KCSAN's name, which objtool allows between user_access_begin() and its end. */
void __kcsan_check_access(const void *address, size_t size, int type, void *power, void *gate,
			  const char *name)
{
	unsigned long flags = user_access_save();

	check_access(address, size, type, power, gate, name, _RET_IP_, __builtin_frame_address(0));
	user_access_restore(flags);
}
EXPORT_SYMBOL(__kcsan_check_access);

void *__ksan_begin_scope(const void *address, size_t size, int type, void *power, void *storage)
{
	struct ksan_place place = { .power = power, .pc = _RET_IP_ };
	struct ksan_scope *scope = storage;

	*scope = (struct ksan_scope) { .pc = place.pc };
	if (!READ_ONCE(place.power->off))
		ksan_detect_access(address, size, type, &place, __builtin_frame_address(0),
				   &scope->watchpoint);
	return storage;
}
EXPORT_SYMBOL(__ksan_begin_scope);

void kcsan_end_scoped_access(void *storage)
{
	const struct ksan_scope *scope = storage;

	if (scope->watchpoint)
		ksan_detect_scope_end(scope->watchpoint, _RET_IP_, scope->pc);
}
EXPORT_SYMBOL(kcsan_end_scoped_access);
