/* SPDX-License-Identifier: GPL-2.0 */
/* The two logs of findings: reports, which are proven, and suspects, which are only likely. */
#ifndef _KSAN_REPORT_LOG_H
#define _KSAN_REPORT_LOG_H

#include <linux/mutex.h>
#include <linux/wait.h>

#include "report/buffer.h"

/**
 * struct ksan_segment - the findings of a log since it was last cleared
 * @buffer: holds them
 * @first_number: of the first. Numbers start at 1, count lost findings, and never start over.
 */
struct ksan_segment {
	struct ksan_buffer buffer;
	u64 first_number;
};

/**
 * struct ksan_log - one log
 * @segment: the one of @segments that is in use
 * @segments: clearing the log swaps these, so that writers never wait
 * @mutex: held to read the log or clear it
 * @readers: woken by each new finding, and by clearing
 * @session: tells this log's numbers from those of any other
 */
struct ksan_log {
	struct ksan_segment __rcu *segment;
	struct ksan_segment segments[2];
	struct mutex mutex;
	wait_queue_head_t readers;
	u64 session;
};

extern struct ksan_log ksan_reports, ksan_suspects;

/**
 * ksan_log_add_keyed() - store a finding, or count it if its key is known
 * @log: the log
 * @key: not 0
 * @finding: if it is a new race, its object or owner is filled in
 *
 * Context: Any.
 */
void ksan_log_add_keyed(struct ksan_log *log, u64 key, struct ksan_finding *finding);

/**
 * ksan_log_add() - ksan_log_add_keyed() with the ksan_race_key() of the finding's sites
 * @log: the log
 * @finding: a race
 */
void ksan_log_add(struct ksan_log *log, struct ksan_finding *finding);

/**
 * ksan_log_count() - look a finding up, and count repeats without building it again
 * @log: the log
 * @key: the finding's key
 * @more: how many repeats to add if it is known
 *
 * Context: Any.
 * Return: its count, or 0 if it is not known.
 */
u64 ksan_log_count(struct ksan_log *log, u64 key, unsigned int more);

/**
 * ksan_log_catches() - look a race up
 * @log: the log
 * @key: the race's key
 *
 * Context: Any.
 * Return: how often a watchpoint has caught it.
 */
u64 ksan_log_catches(struct ksan_log *log, u64 key);

/**
 * ksan_log_segment() - get a log's findings, to read them
 * @log: the log
 *
 * Context: Under the log's mutex, or in an RCU read section.
 * Return: the segment in use.
 */
static inline const struct ksan_segment *ksan_log_segment(struct ksan_log *log)
{
	return rcu_dereference_check(log->segment, lockdep_is_held(&log->mutex));
}

/**
 * ksan_log_clear() - drop all findings of a log
 * @log: the log
 *
 * Context: May sleep.
 */
void ksan_log_clear(struct ksan_log *log);

/**
 * ksan_logs_refer_to() - test whether either log needs the images of some module generations
 * @first: the first generation
 * @end: the one after the last
 *
 * Context: May sleep.
 * Return: whether any finding has a stack from one of them.
 */
bool ksan_logs_refer_to(u32 first, u32 end);

int ksan_logs_init(void);

#endif
