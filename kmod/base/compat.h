/* SPDX-License-Identifier: GPL-2.0 */
/* What differs between the kernels that ksan builds for. abi/features.sh sets KSAN_HAS_*. */
#ifndef _KSAN_COMPAT_H
#define _KSAN_COMPAT_H

#include <linux/hrtimer.h>
#include <linux/module.h>
#include <linux/timer.h>
#include <linux/workqueue.h>
#ifdef KSAN_HAS_HEX_H
#include <linux/hex.h>
#endif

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

#ifndef KSAN_HAS_TIMER_DELETE_SYNC
#define timer_delete_sync	del_timer_sync
#endif

#ifndef KSAN_HAS_BH_WQ
#define WQ_BH			0
#define WORK_OFFQ_BH		0
#endif
#ifndef KSAN_HAS_DFL_WQ
#define system_dfl_wq		system_unbound_wq
#define system_percpu_wq	system_wq
#endif
#ifndef KSAN_HAS_DFL_LONG_WQ
#define system_dfl_long_wq	system_long_wq
#endif

#ifndef KSAN_HAS_MODULE_USE
/* The entries of a module's target_list, whose type the module loader now keeps to itself. */
struct module_use {
	struct list_head source_list, target_list;
	struct module *source, *target;
};
#endif

/*
 * ksan's tracepoint probes need preemption off. Older kernels see to that. Newer ones leave it
 * on for those of system calls, and the newest for all. Each macro runs a @call with it off.
 */
#define ksan_with_preemption_off(call)	({ preempt_disable_notrace(); call; preempt_enable_notrace(); })
#ifdef KSAN_HAS_FAULTABLE_TRACEPOINTS
#define ksan_in_syscall_probe(call)	ksan_with_preemption_off(call)
#else
#define ksan_in_syscall_probe(call)	(call)
#endif
#ifdef KSAN_HAS_SRCU_TRACEPOINTS
#define ksan_in_probe(call)		ksan_with_preemption_off(call)
#else
#define ksan_in_probe(call)		(call)
#endif

/**
 * ksan_hrtimer_is_queued() - test a copy of what may be an hrtimer
 * @copy: the copy, which may hold anything
 * @address: where it was copied from
 *
 * Return: whether both its state and its node say that it is queued.
 */
static inline bool ksan_hrtimer_is_queued(const struct hrtimer *copy, const void *address)
{
	const struct rb_node *node = (const void *)&copy->node;
#ifdef KSAN_HAS_HRTIMER_IS_QUEUED
	const bool queued = *(const u8 *)&copy->is_queued == true;
#else
	const bool queued = copy->state == HRTIMER_STATE_ENQUEUED;
#endif

	return queued && node->__rb_parent_color != (unsigned long)address;
}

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
