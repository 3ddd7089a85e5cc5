// SPDX-License-Identifier: GPL-2.0
/* The two logs of findings: what is proven, and what is only likely. */

#include <linux/random.h>

#include "base/irq_work.h"
#include "base/memory.h"
#include "base/params.h"
#include "context/history.h"
#include "report/log.h"
#include "base/stats.h"

struct ksan_log ksan_reports, ksan_suspects;

static void locate(struct ksan_finding *finding)
{
	const struct ksan_access *a = &finding->sides[0].access;
	const struct ksan_access *b = &finding->sides[finding->nr_sides - 1].access;
	const struct ksan_access *free = a->type & KSAN_ACCESS_FREE ? a : b;

	if (!ksan_object_find(ksan_first_common(a, b), free->type & KSAN_ACCESS_FREE ? free->site : 0,
			      &finding->object))
		ksan_history_of_stack(ksan_first_common(a, b), &finding->owner);
}

void ksan_log_file(struct ksan_log *log, u64 key, struct ksan_finding *finding)
{
	enum ksan_outcome outcome;
	struct ksan_buffer *buffer;

	rcu_read_lock_sched();
	buffer = &rcu_dereference_sched(log->volume)->buffer;
	finding->object.size = 0;
	finding->owner.base = 0;
	if (finding->kind == KSAN_RACE && !ksan_buffer_tally(buffer, key, 0) &&
	    atomic64_read(&buffer->offered) < buffer->capacity)
		locate(finding);
	outcome = ksan_buffer_add(buffer, key, finding);
	rcu_read_unlock_sched();

	if (outcome != KSAN_REPEATED)
		ksan_kick(&log->wake);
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

	ksan_log_file(log, ksan_race_key(finding->sides[0].access.site, other), finding);
}

u64 ksan_log_tally(struct ksan_log *log, u64 key, unsigned int more)
{
	u64 count;

	rcu_read_lock_sched();
	count = ksan_buffer_tally(&rcu_dereference_sched(log->volume)->buffer, key, more);
	rcu_read_unlock_sched();
	return count;
}

u64 ksan_log_catches(struct ksan_log *log, u64 key)
{
	u64 count;

	rcu_read_lock_sched();
	count = ksan_buffer_catches(&rcu_dereference_sched(log->volume)->buffer, key);
	rcu_read_unlock_sched();
	return count;
}

void ksan_log_clear(struct ksan_log *log)
{
	struct ksan_volume *old, *new;

	mutex_lock(&log->mutex);
	old = rcu_dereference_protected(log->volume, lockdep_is_held(&log->mutex));
	new = &log->volumes[old == &log->volumes[0]];

	/* Until the old volume's writers are done, this is only an upper bound. */
	new->first_number = old->first_number + old->buffer.capacity;
	rcu_assign_pointer(log->volume, new);
	synchronize_rcu();
	WRITE_ONCE(new->first_number, old->first_number + atomic64_read(&old->buffer.offered));

	if (log == &ksan_reports)
		ksan_add(reports_cleared,
			 atomic64_read(&old->buffer.offered) - ksan_buffer_lost(&old->buffer));
	ksan_buffer_clear(&old->buffer);
	mutex_unlock(&log->mutex);
	wake_up_interruptible(&log->readers);
}

struct eras {
	u32 first, end;
	bool found;
};

static void check_era(unsigned long pc, u32 era, void *data)
{
	struct eras *eras = data;

	eras->found |= era >= eras->first && era < eras->end;
}

static bool refers_to(struct ksan_log *log, u32 first, u32 end)
{
	struct eras eras = { first, end };
	const struct ksan_buffer *buffer;
	unsigned int i;

	mutex_lock(&log->mutex);
	buffer = &ksan_log_volume(log)->buffer;
	for (i = 0; i < buffer->capacity && !eras.found; i++) {
		const struct ksan_record *record = ksan_buffer_record(buffer, i);

		if (record)
			ksan_finding_visit_code(&record->finding, check_era, &eras);
	}
	mutex_unlock(&log->mutex);
	return eras.found;
}

bool ksan_logs_refer_to(u32 first, u32 end)
{
	return refers_to(&ksan_reports, first, end) || refers_to(&ksan_suspects, first, end);
}

static void wake_readers(struct irq_work *work)
{
	wake_up_interruptible(&container_of(work, struct ksan_log, wake)->readers);
}

static int log_init(struct ksan_log *log)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(log->volumes); i++) {
		void *memory = ksan_memory_take(1, ksan_buffer_size(ksan_params.max_reports));

		if (!memory)
			return -ENOMEM;
		ksan_buffer_init(&log->volumes[i].buffer, memory, ksan_params.max_reports);
	}

	log->volumes[0].first_number = 1;
	RCU_INIT_POINTER(log->volume, &log->volumes[0]);
	mutex_init(&log->mutex);
	init_waitqueue_head(&log->readers);
	init_irq_work(&log->wake, wake_readers);
	log->session = get_random_u64();
	return 0;
}

int ksan_report_init(void)
{
	return log_init(&ksan_reports) ?: log_init(&ksan_suspects);
}

void ksan_report_exit(void)
{
	irq_work_sync(&ksan_reports.wake);
	irq_work_sync(&ksan_suspects.wake);
}
