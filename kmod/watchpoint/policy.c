// SPDX-License-Identifier: GPL-2.0
/*
 * There are three reasons for a stall, the best first:
 *
 * - Another context has just touched these very bytes, with no lock in common.
 * - This site was in such a near miss before. On an object that is shared only
 *   once, it is the first of the two accesses that has to wait.
 * - No sign of a race: every site stalls now and then, less and less often.
 *
 * Each stall that catches nothing raises the rank of its reason, which then
 * comes up less often and gets less of the budget.
 */

#include "base/stats.h"
#include "report/log.h"
#include "sampling/group.h"
#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "watchpoint/catch.h"
#include "watchpoint/debugreg.h"
#include "watchpoint/pair.h"
#include "watchpoint/policy.h"

/* A race is caught this often, which shows that it recurs, and then left alone. */
#define ENOUGH_CATCHES	2

/* A stall counts this many times if the other site never ran, as it may be waiting for this one. */
#define IDLE_PENALTY	3

/* After this many such stalls in a row, the pair is taken to be ordered, and is left alone. */
#define ENOUGH_IDLE	128

#define DEBUGREG_STALLS	64
#define RARE_RUNS	128
#define MAX_PAUSE_MS	8000U

struct choice {
	struct ksan_pair *pair;
	struct ksan_access_site *other;
};

static bool is_due(const struct ksan_stall_attempts *attempts)
{
	return (s32)((u32)jiffies - READ_ONCE(attempts->due)) >= 0;
}

/* The higher the @rank of the stall that was just made, the later the next is due. */
static void add_attempts(struct ksan_stall_attempts *attempts, unsigned int count, unsigned int rank)
{
	WRITE_ONCE(attempts->count, min(READ_ONCE(attempts->count) + count, (u32)U16_MAX));
	WRITE_ONCE(attempts->due, jiffies + min(rank / 8, MAX_PAUSE_MS) * HZ / MSEC_PER_SEC);
}

static void favour(struct ksan_access_site *site)
{
	WRITE_ONCE(site->near_missed, true);
	WRITE_ONCE(site->base.policy, KSAN_SAMPLE_EVERY_TURN);
	WRITE_ONCE(site->attempts.count, READ_ONCE(site->attempts.count) / 2);
	WRITE_ONCE(site->attempts.due, jiffies);
	ksan_sampler_favour(&site->base, 0);
}

static void note_new_pair(struct ksan_access_site *site, const struct ksan_access_site *other)
{
	if (!ksan_can_catch(site->type, other->type) && !ksan_can_catch(other->type, site->type))
		return;

	ksan_group_add(site->base.group, other->base.id);
	favour(site);
}

static struct choice choose_pair(const struct ksan_event *event)
{
	struct ksan_access_site *site = event->site;
	struct choice best = {};
	unsigned int i;

	for (i = 0; i < event->misses.count; i++) {
		struct ksan_access_site *other = ksan_access_site_by_id(event->misses.sites[i]);
		struct ksan_pair *pair;
		bool new;

		if (!other)
			continue;

		ksan_count(near_misses);
		pair = ksan_pair_get(site->base.id, other->base.id, &new);
		if (new) {
			note_new_pair(site, other);
			note_new_pair(other, site);
		}

		if (is_due(&pair->attempts) && READ_ONCE(pair->idle) < ENOUGH_IDLE &&
		    ksan_can_catch(event->access.type, other->type) &&
		    (!best.pair || pair->attempts.count < best.pair->attempts.count) &&
		    ksan_log_catches(&ksan_reports,
				     ksan_race_key(event->access.site, other->base.id)) < ENOUGH_CATCHES)
			best = (struct choice) { pair, other };
	}
	return best;
}

/* If a value changed and no writer was seen, the next stalls look for it with debug registers. */
static void note_outcome(struct ksan_access_site *site, const struct ksan_stall *stall)
{
	if (stall->debugregs) {
		u8 left = READ_ONCE(site->debugreg_stalls);

		WRITE_ONCE(site->debugreg_stalls, left - !!left);
	} else if (stall->changed && !READ_ONCE(site->saw_change)) {
		WRITE_ONCE(site->saw_change, true);
		WRITE_ONCE(site->debugreg_stalls, DEBUGREG_STALLS);
		favour(site);
	}
}

static bool try_stall(const struct ksan_event *event, unsigned int rank, bool targeted)
{
	struct ksan_stall stall = {
		.rank = rank,
		.rare = ksan_is_replaying() ? READ_ONCE(event->site->base.runs) <= RARE_RUNS :
					      READ_ONCE(event->site->base.cold),
		.targeted = targeted,
		.debugregs = READ_ONCE(event->site->debugreg_stalls) && !in_nmi(),
	};

	if (stall.debugregs)
		ksan_debugreg_request();
	if (!ksan_stall_grant(&stall, ksan_random(event->context)))
		return false;

	ksan_catch_stall(event, &stall);
	note_outcome(event->site, &stall);
	if (targeted)
		ksan_sampler_favour(&event->site->base, rank);
	return true;
}

static void stall_for_pair(const struct ksan_event *event, struct choice choice)
{
	unsigned int rank = READ_ONCE(choice.pair->attempts.count);
	u32 runs = READ_ONCE(choice.other->base.runs);
	bool idle;

	if (!try_stall(event, rank, true))
		return;

	idle = READ_ONCE(choice.other->base.runs) == runs;
	add_attempts(&choice.pair->attempts, idle ? IDLE_PENALTY : 1, rank);
	WRITE_ONCE(choice.pair->idle, idle ? READ_ONCE(choice.pair->idle) + 1 : 0);
	if (READ_ONCE(choice.pair->idle) == ENOUGH_IDLE)
		ksan_count(pairs_ordered);
}

static void stall_for_site(const struct ksan_event *event)
{
	struct ksan_access_site *site = event->site;
	unsigned int count = READ_ONCE(site->attempts.count), rank;
	bool near_missed = READ_ONCE(site->near_missed);

	if (!is_due(&site->attempts))
		return;

	if (!near_missed)
		rank = 16 * int_pow(min(count + 1, 1024U), 2);
	else
		rank = READ_ONCE(site->base.cold) ? count : 8 * (count + 1);

	if (try_stall(event, rank, near_missed))
		add_attempts(&site->attempts, 1, rank);
}

/* Both sides are always enabled, and a stall is likeliest to catch one on bytes that are shared. */
static void stall_for_replay(const struct ksan_event *event)
{
	const u32 site = event->site->base.id;

	if (try_stall(event, ksan_replay_rank(site) + !event->misses.sharer, true))
		ksan_replay_stalled(site);
}

void ksan_consider_stall(const struct ksan_event *event)
{
	struct choice choice;

	if (ksan_is_replaying())
		return stall_for_replay(event);

	choice = choose_pair(event);
	if (choice.pair)
		stall_for_pair(event, choice);
	else
		stall_for_site(event);
}
