/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KSAN_REPORT_H
#define _KSAN_REPORT_H

#include <linux/irq_work.h>
#include <linux/mutex.h>
#include <linux/wait.h>

#include "report/buffer.h"

/* Findings are numbered from 1, lost ones too, and clearing does not start over. */
struct ksan_volume {
	struct ksan_buffer buffer;
	u64 first_number;
};

/* Clearing a log swaps its two volumes, so that writers never wait. */
struct ksan_log {
	struct ksan_volume __rcu *volume;
	struct ksan_volume volumes[2];
	struct mutex mutex;		/* held to read the log or clear it */
	wait_queue_head_t readers;
	struct irq_work wake;
	u64 session;			/* tells its numbers from those of any other log */
};

extern struct ksan_log ksan_reports, ksan_suspects;

/* These four are safe in any context. The first two also look up where a race is. */
void ksan_log_file(struct ksan_log *log, u64 key, struct ksan_finding *finding);
void ksan_log_add(struct ksan_log *log, struct ksan_finding *finding);
u64 ksan_log_tally(struct ksan_log *log, u64 key, unsigned int more);
u64 ksan_log_catches(struct ksan_log *log, u64 key);

static inline const struct ksan_volume *ksan_log_volume(struct ksan_log *log)
{
	return rcu_dereference_check(log->volume, lockdep_is_held(&log->mutex));
}

void ksan_log_clear(struct ksan_log *log);

/* Whether any finding has a stack from an era from @first to before @end. */
bool ksan_logs_refer_to(u32 first, u32 end);

int ksan_report_init(void);
void ksan_report_exit(void);

#endif
