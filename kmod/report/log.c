// SPDX-License-Identifier: GPL-2.0

#include <linux/random.h>

#include "base/memory.h"
#include "base/params.h"
#include "base/stats.h"
#include "context/history.h"
#include "context/storage.h"
#include "report/log.h"
#include "report/wake.h"

struct ksan_log ksan_reports, ksan_suspects;

/* Finds the heap object or the task stack that a race is in. */
static void locate(struct ksan_finding *finding)
{
	const struct ksan_access *a = &finding->sides[0].access;
	const struct ksan_access *b = &finding->sides[finding->nr_sides - 1].access;
	const struct ksan_access *free = a->type & KSAN_ACCESS_FREE ? a : b;

	if (ksan_is_static(ksan_first_common(a, b)))
		return;

	if (!ksan_object_find(ksan_first_common(a, b), free->type & KSAN_ACCESS_FREE ? free->site : 0,
			      &finding->object))
		ksan_stack_owner_find(ksan_first_common(a, b), &finding->owner);
}

void ksan_log_add_keyed(struct ksan_log *log, u64 key, struct ksan_finding *finding)
{
	enum ksan_outcome outcome;
	struct ksan_buffer *buffer;

	rcu_read_lock_sched();
	buffer = &rcu_dereference_sched(log->segment)->buffer;
	finding->object.size = 0;
	finding->owner.base = 0;
	if (finding->kind == KSAN_RACE && !ksan_buffer_count(buffer, key, 0) &&
	    atomic64_read(&buffer->offered) < buffer->capacity)
		locate(finding);
	outcome = ksan_buffer_add(buffer, key, finding);
	rcu_read_unlock_sched();

	if (outcome != KSAN_REPEATED)
		ksan_wake_readers(finding->kind == KSAN_DOUBLE_LOCK || finding->kind == KSAN_LOCK_ORDER);
	if (outcome != KSAN_REPEATED && log == &ksan_reports)
		ksan_count(reports);
	if (outcome == KSAN_LOST && log == &ksan_reports)
		ksan_count(dropped_reports);
	else if (outcome == KSAN_LOST)
		ksan_count(dropped_suspects);
}

void ksan_log_add(struct ksan_log *log, struct ksan_finding *finding)
{
	u32 other = finding->nr_sides > 1 ? finding->sides[1].access.site : 0;

	ksan_log_add_keyed(log, ksan_race_key(finding->sides[0].access.site, other), finding);
}

u64 ksan_log_count(struct ksan_log *log, u64 key, unsigned int more)
{
	u64 count;

	rcu_read_lock_sched();
	count = ksan_buffer_count(&rcu_dereference_sched(log->segment)->buffer, key, more);
	rcu_read_unlock_sched();
	return count;
}

u64 ksan_log_catches(struct ksan_log *log, u64 key)
{
	u64 count;

	rcu_read_lock_sched();
	count = ksan_buffer_catches(&rcu_dereference_sched(log->segment)->buffer, key);
	rcu_read_unlock_sched();
	return count;
}

void ksan_log_clear(struct ksan_log *log)
{
	struct ksan_segment *old, *new;

	mutex_lock(&log->mutex);
	old = rcu_dereference_protected(log->segment, lockdep_is_held(&log->mutex));
	new = &log->segments[old == &log->segments[0]];

	/* Until the old segment's writers are done, this is only an upper bound. */
	new->first_number = old->first_number + old->buffer.capacity;
	rcu_assign_pointer(log->segment, new);
	synchronize_rcu();
	WRITE_ONCE(new->first_number, old->first_number + atomic64_read(&old->buffer.offered));

	if (log == &ksan_reports)
		ksan_add(reports_cleared,
			 atomic64_read(&old->buffer.offered) - ksan_buffer_lost(&old->buffer));
	ksan_buffer_clear(&old->buffer);
	mutex_unlock(&log->mutex);
	wake_up_interruptible(&log->readers);
}

struct generations {
	u32 first, end;
	bool found;
};

static void check_generation(unsigned long pc, u32 generation, void *data)
{
	struct generations *generations = data;

	generations->found |= generation >= generations->first && generation < generations->end;
}

static bool refers_to(struct ksan_log *log, u32 first, u32 end)
{
	struct generations generations = { first, end };
	const struct ksan_buffer *buffer;
	unsigned int i;

	mutex_lock(&log->mutex);
	buffer = &ksan_log_segment(log)->buffer;
	for (i = 0; i < buffer->capacity && !generations.found; i++) {
		const struct ksan_record *record = ksan_buffer_record(buffer, i);

		if (record)
			ksan_finding_visit_code(&record->finding, check_generation, &generations);
	}
	mutex_unlock(&log->mutex);
	return generations.found;
}

bool ksan_logs_refer_to(u32 first, u32 end)
{
	return refers_to(&ksan_reports, first, end) || refers_to(&ksan_suspects, first, end);
}

static void wake_readers(void)
{
	wake_up_interruptible(&ksan_reports.readers);
	wake_up_interruptible(&ksan_suspects.readers);
}

static int log_init(struct ksan_log *log)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(log->segments); i++) {
		void *memory = ksan_memory_take(1, ksan_buffer_size(ksan_params.max_reports));

		if (!memory)
			return -ENOMEM;
		ksan_buffer_init(&log->segments[i].buffer, memory, ksan_params.max_reports);
	}

	log->segments[0].first_number = 1;
	RCU_INIT_POINTER(log->segment, &log->segments[0]);
	mutex_init(&log->mutex);
	init_waitqueue_head(&log->readers);
	log->session = get_random_u64();
	return 0;
}

int ksan_logs_init(void)
{
	ksan_wake_init(wake_readers);
	return log_init(&ksan_reports) ?: log_init(&ksan_suspects);
}
