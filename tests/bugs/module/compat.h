/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The test modules use the names of the oldest kernel, and this maps them to a newer one's.
 * Only Debian's kernels are tested, so a version tells enough. Module folders link to this file.
 */
#ifndef _KSAN_TESTS_COMPAT_H
#define _KSAN_TESTS_COMPAT_H

#include <linux/hrtimer.h>
#include <linux/timer.h>
#include <linux/version.h>
#include <linux/workqueue.h>

#if KERNEL_VERSION(6, 15, 0) <= LINUX_VERSION_CODE
#define del_timer(timer)		timer_delete(timer)
#define del_timer_sync(timer)		timer_delete_sync(timer)
#define hrtimer_init(timer, clock, mode) hrtimer_setup(timer, hrtimer_dummy_timeout, clock, mode)
#endif

#if KERNEL_VERSION(6, 16, 0) <= LINUX_VERSION_CODE
#define destroy_timer_on_stack(timer)	timer_destroy_on_stack(timer)
#define try_to_del_timer_sync(timer)	timer_delete_sync_try(timer)
#endif

#if KERNEL_VERSION(6, 17, 0) <= LINUX_VERSION_CODE
#define system_unbound_wq		system_dfl_wq
#define system_wq			system_percpu_wq
#else
#define WQ_PERCPU			0
#endif

/* With PREEMPT_RT from 6.18 on, a task that disables softirqs can still be preempted by one. */
#if defined(CONFIG_PREEMPT_RT) && KERNEL_VERSION(6, 18, 0) <= LINUX_VERSION_CODE
#define keep_softirqs_out()		({ local_bh_disable(); preempt_disable(); })
#define let_softirqs_in()		({ preempt_enable(); local_bh_enable(); })
#else
#define keep_softirqs_out()		local_bh_disable()
#define let_softirqs_in()		local_bh_enable()
#endif

#endif
