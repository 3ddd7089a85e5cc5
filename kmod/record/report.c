// SPDX-License-Identifier: GPL-2.0
/* The two logs of findings: what is proven, and what is only likely. */

#include <linux/random.h>

#include "memory.h"
#include "params.h"
#include "record/report.h"
#include "stats.h"

struct ksan_log ksan_reports, ksan_suspects;

void ksan_side_capture(struct ksan_side *side, struct ksan_context *context,
		       const struct ksan_access *access, unsigned long pc)
{
	side->access = *access;
	ksan_thread_current(&side->thread);
	ksan_stack_save_as(&side->stack, pc, pc, context->scratch);
}

void ksan_log_add(struct ksan_log *log, const struct ksan_finding *finding)
{
	u64 key = ksan_race_key(finding->sides[0].access.site,
				finding->nr_sides > 1 ? finding->sides[1].access.site : 0);
	enum ksan_outcome outcome;

	rcu_read_lock_sched();
	outcome = ksan_buffer_add(&rcu_dereference_sched(log->volume)->buffer, key, finding);
	rcu_read_unlock_sched();

	if (outcome != KSAN_REPEATED)
		irq_work_queue(&log->wake);
	if (outcome == KSAN_LOST && log == &ksan_reports)
		ksan_count(dropped_reports);
	else if (outcome == KSAN_LOST)
		ksan_count(dropped_suspects);
}

u64 ksan_log_tally(struct ksan_log *log, u64 key, unsigned int more)
{
	u64 count;

	rcu_read_lock_sched();
	count = ksan_buffer_tally(&rcu_dereference_sched(log->volume)->buffer, key, more);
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

	ksan_buffer_clear(&old->buffer);
	mutex_unlock(&log->mutex);
	wake_up_interruptible(&log->readers);
}

static bool refers_to(struct ksan_log *log, u32 first, u32 end)
{
	const struct ksan_buffer *buffer;
	bool found = false;
	unsigned int i, side;

	mutex_lock(&log->mutex);
	buffer = &ksan_log_volume(log)->buffer;
	for (i = 0; i < buffer->capacity && !found; i++) {
		const struct ksan_record *record = ksan_buffer_record(buffer, i);

		for (side = 0; record && side < record->finding.nr_sides; side++)
			found |= record->finding.sides[side].stack.era - first < end - first;
	}
	mutex_unlock(&log->mutex);
	return found;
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
