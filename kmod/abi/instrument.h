/* SPDX-License-Identifier: GPL-2.0 */
/*
 * ksan-build puts this ahead of every source file, and of every header that a driver's
 * Makefile names with -include. In an instrumented file, it makes the kernel's KCSAN
 * annotations call ksan. It changes no structure's layout.
 */
#ifndef _KSAN_INSTRUMENT_H
#define _KSAN_INSTRUMENT_H

/* Symbol versions must stay those of the module that this one replaces. */
#if defined(KSAN_INSTRUMENTED) && !defined(__GENKSYMS__) && !defined(__ASSEMBLY__)

#include <linux/kconfig.h>
#include <linux/compiler_types.h>

/*
 * Turns on the kernel's annotations. On the command line it would come before
 * compiler_types.h, which takes KASAN and KCSAN to exclude each other.
 */
#define __SANITIZE_THREAD__ 1

#undef __no_sanitize_thread
#undef __no_kcsan
#undef __no_sanitize_or_inline
#define __no_sanitize_thread	__attribute__((__no_sanitize_thread__))
#define __no_kcsan		__no_sanitize_thread
#define __no_sanitize_or_inline	__attribute__((__no_sanitize__("thread", "kernel-address"), __unused__, \
				       __no_instrument_function__))

#include "abi.h"
#ifdef CONFIG_X86_64
#include "x86/inline.h"
#endif

/* Only this header may see CONFIG_KCSAN: task_struct grows under it. */
#define CONFIG_KCSAN 1
#include <linux/kcsan-checks.h>
#undef CONFIG_KCSAN

/* Assembly with no outputs is never optimised away. */
#define __ksan_mark(text) ({ asm_inline(text); })

#undef kcsan_mb
#undef kcsan_rmb
#undef kcsan_wmb
#undef kcsan_release
#define kcsan_mb()	__ksan_mark(KSAN_MARK_MB)
#define kcsan_rmb()	__ksan_mark(KSAN_MARK_ACQUIRE)
#define kcsan_wmb()	__ksan_mark(KSAN_MARK_WMB)
#define kcsan_release()	__ksan_mark(KSAN_MARK_RELEASE)

#undef __data_racy
#ifdef CONFIG_GENDWARFKSYMS
#define __data_racy __attribute__((ksan_data_racy))
#else
#define __data_racy __volatile__
#endif

/* A scoped assertion needs a site, as an access does. */
struct kcsan_scoped_access *__ksan_begin_scope(const void *ptr, size_t size, int type,
					       void *site_flag, struct kcsan_scoped_access *scope);

#define kcsan_begin_scoped_access(ptr, size, type, scope) ({			\
	static unsigned int __ksan_site_flag[KSAN_SITE_FLAG_BYTES / 4];		\
										\
	__ksan_begin_scope((void *)(ptr), size, type, __ksan_site_flag, scope);	\
})

#endif
#endif
