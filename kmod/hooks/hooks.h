/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Every function that instrumented code calls: the hooks of abi/hooks.h, and those behind the
 * kernel's KCSAN annotations. In a kernel without KCSAN, the kernel's headers give some of
 * these names to empty inline functions, so this header must come first to move those aside.
 */
#ifndef _KSAN_HOOKS_H
#define _KSAN_HOOKS_H

#define __kcsan_check_access		stub_check_access
#define kcsan_disable_current		stub_disable_current
#define kcsan_enable_current		stub_enable_current
#define kcsan_enable_current_nowarn	stub_enable_current_nowarn
#define kcsan_nestable_atomic_begin	stub_nestable_atomic_begin
#define kcsan_nestable_atomic_end	stub_nestable_atomic_end
#define kcsan_flat_atomic_begin		stub_flat_atomic_begin
#define kcsan_flat_atomic_end		stub_flat_atomic_end
#define kcsan_atomic_next		stub_atomic_next
#define kcsan_set_access_mask		stub_set_access_mask
#define kcsan_end_scoped_access		stub_end_scoped_access

#include <linux/export.h>
#include <linux/mm.h>
#include <linux/uaccess.h>

#include "context/current.h"

#undef __kcsan_check_access
#undef kcsan_disable_current
#undef kcsan_enable_current
#undef kcsan_enable_current_nowarn
#undef kcsan_nestable_atomic_begin
#undef kcsan_nestable_atomic_end
#undef kcsan_flat_atomic_begin
#undef kcsan_flat_atomic_end
#undef kcsan_atomic_next
#undef kcsan_set_access_mask
#undef kcsan_end_scoped_access

#include "abi/hooks.h"

/* The kernel's annotations call these, by way of abi/instrument.h. */
void *__ksan_begin_scope(const void *address, size_t size, int type, void *site_flag,
			 void *scope);
void kcsan_end_scoped_access(void *scope);
void kcsan_disable_current(void);
void kcsan_enable_current(void);
void kcsan_enable_current_nowarn(void);
void kcsan_nestable_atomic_begin(void);
void kcsan_nestable_atomic_end(void);
void kcsan_flat_atomic_begin(void);
void kcsan_flat_atomic_end(void);
void kcsan_atomic_next(int count);
void kcsan_set_access_mask(unsigned long mask);

#endif
