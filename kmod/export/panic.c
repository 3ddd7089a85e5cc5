// SPDX-License-Identifier: GPL-2.0
/* Prints the reports at a panic, when nobody will read them from debugfs any more. */

#include <linux/notifier.h>
#include <linux/panic_notifier.h>

#include "base/params.h"
#include "export/export.h"
#include "export/format.h"

static int dump_reports(struct notifier_block *block, unsigned long event, void *message)
{
	const struct ksan_segment *segment;
	unsigned int i;

	if (!ksan_params.dump_on_panic)
		return NOTIFY_DONE;

	rcu_read_lock();
	segment = ksan_log_segment(&ksan_reports);
	ksan_format_header(NULL, &ksan_reports);
	ksan_format_lost(NULL, ksan_buffer_lost(&segment->buffer), KSAN_BUFFER_FULL);
	for (i = 0; i < segment->buffer.capacity; i++) {
		const struct ksan_record *record = ksan_buffer_record(&segment->buffer, i);

		if (record)
			ksan_format_record(NULL, record, segment->first_number + i);
	}
	rcu_read_unlock();
	return NOTIFY_DONE;
}

static struct notifier_block panic_block = { .notifier_call = dump_reports };

int ksan_panic_init(void)
{
	return atomic_notifier_chain_register(&panic_notifier_list, &panic_block);
}

void ksan_panic_exit(void)
{
	atomic_notifier_chain_unregister(&panic_notifier_list, &panic_block);
}
