// SPDX-License-Identifier: GPL-2.0

#include "base/stats.h"
#include "context/storage.h"
#include "hb/floor.h"
#include "hb/past_access.h"
#include "hb/unmodelled.h"
#include "hb/unordered.h"
#include "report/log.h"
#include "sampling/replay.h"
#include "sampling/stack_budget.h"

/* How old an access may be and still make a suspect. */
#define SUSPECT_AGE HZ

static void log_race(struct ksan_log *log, const struct ksan_event *event,
		     const struct ksan_past_access *earlier, enum ksan_evidence evidence)
{
	struct ksan_context *context = event->context;
	struct ksan_finding finding = { .evidence = evidence, .nr_sides = 2 };
	/* Suspects are many, and must leave the end of the depot to reports. */
	const bool speculative = log == &ksan_suspects;
	struct ksan_stack stack = ksan_stack_save(event->pc, context->scratch, speculative);

	finding.sides[0] = earlier->side;
	ksan_side_fill(&finding.sides[1], context, &event->access, &stack, speculative);
	if (evidence == KSAN_UNORDERED && context->hb.slept_until >= earlier->time)
		finding.sleep = context->hb.sleep;
	ksan_log_add(log, &finding);
}

static u64 key_of(const struct ksan_event *event, const struct ksan_past_access *earlier)
{
	return ksan_race_key(event->access.site, earlier->side.access.site);
}

static void prove(struct ksan_event *event, const struct ksan_past_access *earlier)
{
	ksan_count(races_unordered);
	ksan_replay_proven(event->access.site, earlier->side.access.site);
	ksan_add_near_miss(&event->misses, earlier->side.access.site);
	if (!ksan_log_count(&ksan_reports, key_of(event, earlier), 1))
		log_race(&ksan_reports, event, earlier, KSAN_UNORDERED);
}

/* Only the floor orders the two, so unseen code may have ordered them, or may not. */
static void suspect(struct ksan_event *event, const struct ksan_past_access *earlier)
{
	struct ksan_lockset locks = ksan_lockset_of(&event->context->locks);
	u64 key = key_of(event, earlier);

	if (ksan_past_access_age(earlier) > SUSPECT_AGE ||
	    ksan_locksets_exclude(&locks, &earlier->locks))
		return;

	ksan_add_near_miss(&event->misses, earlier->side.access.site);
	if (ksan_log_count(&ksan_reports, key, 0) || ksan_log_count(&ksan_suspects, key, 1) ||
	    !ksan_save_stack_budgeted(event->context, &event->site->base, event->pc).callers)
		return;

	ksan_unmodelled_count(event->context->hb.floor_cause);
	log_race(&ksan_suspects, event, earlier, KSAN_NEAR_MISS);
}

/* The highest level that can't start on this CPU now, or -1 if even a task can. */
static int level_blocked(void)
{
	if (in_nmi())
		return KSAN_NMI;
	if (irqs_disabled())
		return KSAN_HARDIRQ;
	if (softirq_count())
		return KSAN_SOFTIRQ;
	return preemptible() ? -1 : KSAN_TASK;
}

/* Whether the two accesses are in sections on one CPU that keep each other out. */
static bool share_a_cpu(const struct ksan_context *context, const struct ksan_past_access *earlier)
{
	const struct ksan_thread *other = &earlier->side.thread;
	int level = interrupt_context_level();

	/* An interrupt that uses the data of the task that it interrupts follows that task to any CPU. */
	if (other->pid && other->pid == current->pid && !earlier->spins &&
	    !ksan_holds_spinlock(&context->locks) &&
	    (level == KSAN_TASK ? level_blocked() >= other->level :
				  other->level == KSAN_TASK && earlier->blocks_level >= level))
		return true;
	if (other->cpu != raw_smp_processor_id() || earlier->blocks_level < level)
		return false;

	/* Whoever learns on this CPU that such a section has begun, knows that it has ended. */
	if (context->hb.last_acquire >= earlier->time && earlier->announced &&
	    (ksan_is_pinned() || (other->level > level && level_blocked() >= KSAN_TASK)))
		return true;
	if (level == KSAN_TASK)
		return ksan_is_pinned() && level_blocked() >= other->level;

	/* If the task kept this interrupt off by way of a spinlock, the interrupt must take it too. */
	return other->level != KSAN_TASK || !earlier->spins;
}

/* An interrupt has ended before the code that it interrupted goes on, so a flag there needs no barrier. */
static bool may_be_gated(const struct ksan_context *context, const struct ksan_past_access *earlier)
{
	const struct ksan_thread *other = &earlier->side.thread;

	/* An interrupt may have tested that it has interrupted this very task. */
	if (!in_task() && context->hb.has_polled && other->level == KSAN_TASK && other->pid == current->pid &&
	    earlier->blocks_level >= interrupt_context_level())
		return true;

	return earlier->gated && other->level > interrupt_context_level() &&
	       other->cpu == raw_smp_processor_id() && (!in_task() || ksan_is_pinned());
}

static bool is_proof(const struct ksan_event *event, const struct ksan_past_access *earlier)
{
	const unsigned int type = event->access.type, other = earlier->side.access.type;

	/* What was bound to a CPU moves to another when that goes offline. */
	return !ksan_conflict_needs_store(type, other) && !ksan_conflict_needs_store(other, type) &&
	       !ksan_may_be_in_unseen_section(type, other) && !may_be_gated(event->context, earlier) &&
	       cpu_active(earlier->side.thread.cpu);
}

static void compare(const struct ksan_past_access *earlier, void *data)
{
	struct ksan_event *event = data;
	const struct ksan_clock *clock = ksan_clock_of(event->context);
	unsigned int type = event->access.type, other = earlier->side.access.type;
	enum ksan_order order;

	/* Freed memory comes back only through an allocator, which raises the floor. */
	if (other & KSAN_ACCESS_FREE) {
		if (earlier->time > clock->floor)
			prove(event, earlier);
		return;
	}

	if (earlier->context == event->context->id)
		return;
	/* What the other had learnt by then, this one learns with it. */
	if (share_a_cpu(event->context, earlier))
		return ksan_clock_raise(&event->context->hb.clock, earlier->time);

	order = ksan_clock_order(clock, earlier->context, earlier->time);
	if (order == KSAN_ORDERED)
		return;

	if (order == KSAN_CONCURRENT && is_proof(event, earlier))
		prove(event, earlier);
	else if (!(type & KSAN_ACCESS_FREE))
		suspect(event, earlier);
}

/* The hook of a release comes before the atomics that make it, and must release those too. */
static bool is_part_of_release(const struct ksan_context *context, const struct ksan_access *access)
{
	unsigned long offset = access->address - (unsigned long)context->hb.release.object;

	return (access->type & KSAN_ACCESS_MARKED) && offset < context->hb.release_size;
}

static u64 time_of(const struct ksan_event *event)
{
	struct ksan_context *context = event->context;
	const struct ksan_access *access = &event->access;
	u64 time;

	if (is_part_of_release(context, access))
		return context->hb.release.time;

	time = ksan_time_tick();
	if ((access->type & KSAN_ACCESS_UNFENCED) && !context->hb.unfenced_since)
		context->hb.unfenced_since = time;
	return time;
}

u64 ksan_unordered_record(const struct ksan_event *event, const struct ksan_stack *stack)
{
	struct ksan_context *context = event->context;
	struct ksan_past_access past = {
		.context = context->id,
		.recorded = jiffies,
		.site_stacks = event->site ? READ_ONCE(event->site->base.stacks) : 0,
		.blocks_level = level_blocked(),
		.spins = ksan_holds_spinlock(&context->locks),
		.announced = context->hb.has_released && !context->callback.may_move,
		.gated = context->hb.has_polled || context->hb.floor_cause,
	};

	ksan_side_fill(&past.side, context, &event->access, stack, true);
	past.locks = ksan_lockset_of(&context->locks);
	past.time = time_of(event);
	if (ksan_is_stopper())
		ksan_past_accesses_void_all();
	else
		ksan_past_access_add(&past);

	/* A device may poll such memory, and then even a plain store can make it interrupt. */
	if ((event->access.type & KSAN_ACCESS_WRITE) &&
	    ksan_may_be_mapped_elsewhere((const void *)event->access.address))
		ksan_cpu_may_release();
	ksan_count(witnesses);
	return past.time;
}

void ksan_unordered_visit(struct ksan_event *event, const struct ksan_stack *stack)
{
	u64 start = atomic64_read(&ksan_now), time;

	/* An assertion is about what happens at the same time, which no clock can tell. */
	if (event->access.type & KSAN_ACCESS_ASSERT)
		return;

	/* Compare first, since recording may evict the very access that this one races with. */
	if (event->misses.count || start > event->context->hb.clock.floor)
		ksan_past_accesses_visit(&event->access, 0, start, compare, event);
	if (!stack->callers)
		return;

	/* Of two accesses that are recorded at once, the later must see the other. */
	time = ksan_unordered_record(event, stack);
	if (time > start + 1)
		ksan_past_accesses_visit(&event->access, start, time - 1, compare, event);
}
