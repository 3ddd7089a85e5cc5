/* SPDX-License-Identifier: GPL-2.0 */
/* What differs between the kernels that ksan builds for. */
#ifndef _KSAN_COMPAT_H
#define _KSAN_COMPAT_H

#include <linux/module.h>

#include "base/range.h"

#ifndef CONFIG_X86_64
#error "this kernel is not for x86-64, the only architecture that ksan supports"
#endif
#ifdef CONFIG_KCSAN
#error "this kernel has KCSAN, whose hooks ksan would replace: use one without CONFIG_KCSAN"
#endif
#if !defined(CONFIG_SMP) || !defined(CONFIG_DEBUG_FS) || !defined(CONFIG_TRACEPOINTS) || \
	!defined(CONFIG_MODULE_UNLOAD)
#error "ksan needs CONFIG_SMP, CONFIG_DEBUG_FS, CONFIG_TRACEPOINTS and CONFIG_MODULE_UNLOAD: rebuild the kernel with them"
#endif

/* Where a module's parts are. */
struct ksan_layout {
	struct ksan_range text;
	struct ksan_range init_text;
	struct ksan_range rodata;
};

/**
 * ksan_layout_of() - find a module's parts
 * @mod: the module
 *
 * Return: their addresses.
 */
static inline struct ksan_layout ksan_layout_of(const struct module *mod)
{
#ifdef for_each_mod_mem_type
	const struct module_memory *mem = mod->mem;

	return (struct ksan_layout) {
		.text = { (unsigned long)mem[MOD_TEXT].base, mem[MOD_TEXT].size },
		.init_text = { (unsigned long)mem[MOD_INIT_TEXT].base, mem[MOD_INIT_TEXT].size },
		.rodata = { (unsigned long)mem[MOD_RODATA].base, mem[MOD_RODATA].size },
	};
#else
	const struct module_layout *core = &mod->core_layout, *init = &mod->init_layout;

	return (struct ksan_layout) {
		.text = { (unsigned long)core->base, core->text_size },
		.init_text = { (unsigned long)init->base, init->text_size },
		.rodata = { (unsigned long)core->base + core->text_size,
			    core->ro_size - core->text_size },
	};
#endif
}

#endif
