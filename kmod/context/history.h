/* SPDX-License-Identifier: GPL-2.0 */
/* What is done with the rings of all contexts. */
#ifndef _KSAN_HISTORY_H
#define _KSAN_HISTORY_H

#include "report/finding.h"

/* Finds the task whose stack holds @address, and saves its ring. Slow, but safe in any context. */
void ksan_history_of_stack(unsigned long address, struct ksan_stack_owner *owner);

/* Wipes the frames of code that is going, since other code may take its addresses. */
void ksan_history_forget(struct ksan_range text);

#endif
