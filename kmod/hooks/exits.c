// SPDX-License-Identifier: GPL-2.0
/* Where the ends of system calls and tasks come in. */

#include "base/compat.h"
#include "base/params.h"
#include "context/current.h"
#include "hb/kthread.h"
#include "hooks/exits.h"
#include "lib/tracepoint.h"
#include "locking/ownership.h"

static void check_locks(struct ksan_context *context, const char *detail)
{
	if (context->busy || !READ_ONCE(ksan_enabled))
		return;

	ksan_context_enter(context, NULL);
	ksan_check_ending(context, 0, 0, detail);
	ksan_locks_keep_reported(&context->locks);
	ksan_context_leave(context);
}

static void on_syscall_exit(void *data, struct pt_regs *regs, long result)
{
	struct ksan_context *context = ksan_task_context_if_any();

	if (!context)
		return;

	ksan_seq_reads_over(&context->regions);
	if (context->locks.count)
		ksan_in_syscall_probe(check_locks(context, "the system call ends with the lock held"));
}

static void end_thread(struct ksan_context *context)
{
	ksan_kthread_end(context);
	check_locks(context, "the thread ends with the lock held");
}

static void on_task_exit(void *data, struct task_struct *task)
{
	struct ksan_context *context = ksan_task_context_if_any();

	if (context)
		ksan_in_probe(end_thread(context));
}

static struct ksan_tracepoint probes[] = {
	{ "sys_exit", on_syscall_exit },
	{ "sched_process_exit", on_task_exit },
};

int ksan_exits_attach(void)
{
	return ksan_tracepoints_attach(probes, ARRAY_SIZE(probes));
}

void ksan_exits_detach(void)
{
	ksan_tracepoints_detach(probes, ARRAY_SIZE(probes));
}
