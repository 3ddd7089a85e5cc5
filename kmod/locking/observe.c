// SPDX-License-Identifier: GPL-2.0

#include "base/stats.h"
#include "context/current.h"
#include "context/image.h"
#include "lib/intern.h"
#include "locking/graph.h"
#include "locking/observe.h"
#include "report/log.h"

static void set_subject(struct ksan_side *side, enum ksan_action action,
			struct ksan_subject subject)
{
	side->access = (struct ksan_access) {
		.address = (unsigned long)subject.lock, .name = subject.name, .action = action
	};
	side->initialised = subject.lock ? ksan_lock_initialised(subject.lock) : 0;
}

void ksan_side_here(struct ksan_side *side, struct ksan_context *context, enum ksan_action action,
		    const struct ksan_stack *stack, struct ksan_subject subject)
{
	ksan_side_fill(side, context, &(struct ksan_access) {}, stack, false);
	set_subject(side, action, subject);
}

void ksan_side_of_holder(struct ksan_side *side, const struct ksan_context *holder,
			 const void *lock, const struct ksan_lock_use *use)
{
	*side = (struct ksan_side) {
		.stack = use->taken, .origin = READ_ONCE(holder->callback.origin)
	};
	ksan_context_describe(holder, &side->thread);
	set_subject(side, use->shared ? KSAN_TAKES_SHARED : KSAN_TAKES,
		    (struct ksan_subject) { lock, use->name });
}

/* The ID includes the image's number, since another build may be loaded at the same address. */
static u32 place_id(unsigned long pc)
{
	const struct ksan_image *image;
	unsigned long number;

	rcu_read_lock();
	image = ksan_image_at(pc, ksan_generation());
	number = image ? image->number : 0;
	rcu_read_unlock();
	return ksan_site_id_of_pc(pc ^ number << 32);
}

static u64 key_of(enum ksan_kind kind, unsigned long pc, unsigned long other_pc)
{
	return ksan_race_key(place_id(pc), place_id(other_pc)) ^ (u64)kind << 32;
}

static u64 key_of_sides(enum ksan_kind kind, const struct ksan_side *sides, unsigned int count)
{
	return key_of(kind, sides[0].stack.pc, count > 1 ? sides[1].stack.pc : 0);
}

bool ksan_observed_before(enum ksan_kind kind, unsigned long pc, unsigned long other_pc)
{
	return ksan_log_count(&ksan_reports, key_of(kind, pc, other_pc), 1);
}

static void log_finding(struct ksan_log *log, enum ksan_kind kind, const char *detail,
			const struct ksan_side *sides, unsigned int count)
{
	struct ksan_finding finding = {
		.kind = kind, .detail = detail, .nr_sides = count,
		.evidence = log == &ksan_reports ? KSAN_OBSERVED : KSAN_UNDECIDED,
	};
	const unsigned int kept = ARRAY_SIZE(finding.sides);

	memcpy(finding.sides, sides, min(count, kept) * sizeof(*sides));
	if (count > kept) {
		finding.more_sides = ksan_intern((const unsigned long *)(sides + kept),
						(count - kept) * sizeof(*sides) / sizeof(long),
						false);
		if (!finding.more_sides) {
			finding.nr_sides = kept;
			ksan_count(dropped_stacks);
		}
	}
	ksan_log_add_keyed(log, key_of_sides(kind, sides, count), &finding);
}

void ksan_observe(enum ksan_kind kind, const char *detail, const struct ksan_side *sides,
		  unsigned int count)
{
	log_finding(&ksan_reports, kind, detail, sides, count);
}

void ksan_suspect(enum ksan_kind kind, const char *detail, const struct ksan_side *sides,
		  unsigned int count)
{
	if (!ksan_log_count(&ksan_suspects, key_of_sides(kind, sides, count), 1))
		log_finding(&ksan_suspects, kind, detail, sides, count);
}

void ksan_observe_unloading(const struct module *mod, enum ksan_kind kind, const char *detail,
			    const struct ksan_side *sides, unsigned int count)
{
	if (ksan_image_has_async(mod))
		ksan_suspect(kind, detail, sides, count);
	else if (!ksan_log_count(&ksan_reports, key_of_sides(kind, sides, count), 1))
		ksan_observe(kind, detail, sides, count);
}

void ksan_observe_misuse(struct ksan_context *context, unsigned long pc,
			 const struct ksan_misuse *misuse)
{
	struct ksan_log *log = misuse->suspect ? &ksan_suspects : &ksan_reports;
	struct ksan_side sides[2];
	struct ksan_stack stack;

	if (ksan_log_count(log, key_of(misuse->kind, pc, misuse->holder ? misuse->use.taken.pc : 0), 1))
		return;

	stack = ksan_stack_save(pc, context->scratch, false);
	if (misuse->holder)
		ksan_side_of_holder(&sides[1], misuse->holder, misuse->subject.lock, &misuse->use);
	ksan_side_here(&sides[0], context, misuse->action, &stack, misuse->subject);
	log_finding(log, misuse->kind, misuse->detail, sides, misuse->holder ? 2 : 1);
}
