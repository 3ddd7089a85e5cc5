/* SPDX-License-Identifier: GPL-2.0 */
/* Speculative stacks: those that are saved before any finding needs them. */
#ifndef _KSAN_SAMPLING_STACK_BUDGET_H
#define _KSAN_SAMPLING_STACK_BUDGET_H

#include "context/context.h"
#include "sampling/site.h"

/**
 * ksan_save_stack_budgeted() - save the current stack, if there is time for that
 * @context: the caller's own, which is busy
 * @site: the site that is running
 * @pc: the return address of its hook
 *
 * Unwinding is slow, so it has a budget. That goes first to the sites that have saved
 * the fewest stacks.
 *
 * Return: the stack, which has no callers if the budget refused.
 */
struct ksan_stack ksan_save_stack_budgeted(struct ksan_context *context, struct ksan_site *site,
					   unsigned long pc);

#endif
