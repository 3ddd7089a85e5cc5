// SPDX-License-Identifier: GPL-2.0
/*
 * Chooses the stalls. There are three reasons for one, the best first:
 *
 * - Another context has just touched these very bytes, with no lock in common.
 * - This site was in such a near miss before. On an object that is shared only
 *   once, it is the first of the two accesses that has to wait.
 * - None: every site is sampled, less and less often.
 *
 * Each stall that catches nothing raises the rank of its reason, which then
 * comes up less often and gets less of the budget.
 */

#include "report/access.h"
#include "sampling/group.h"
#include "watchpoint/pair.h"
#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "watchpoint/policy.h"
#include "watchpoint/debugreg.h"
#include "report/log.h"
#include "base/stats.h"

/* A race is caught this often, which shows that it recurs, and then left alone. */
#define ENOUGH_CATCHES	2

/* What a stall counts as if the other site never ran meanwhile: we may be holding it up. */
#define IDLE_PENALTY	3

/* If that is so this often in a row, we are: the pair is ordered, and is left alone. */
#define ENOUGH_IDLE	128

#define TRAP_STALLS	64
#define RARE_RUNS	128

struct choice {
	struct ksan_pair *pair;
	struct ksan_site *other;
};

static void raise_suspicion(struct ksan_site *site)
{
	WRITE_ONCE(site->suspect, true);
	WRITE_ONCE(site->tries.count, READ_ONCE(site->tries.count) / 2);
	WRITE_ONCE(site->tries.due, jiffies);
	ksan_site_turn_up(site, 0);
}

static void make_suspect(struct ksan_site *site, const struct ksan_site *other)
{
	if (!ksan_can_catch(site->type, other->type) && !ksan_can_catch(other->type, site->type))
		return;

	ksan_group_add(site->group, other->id);
	raise_suspicion(site);
}

static struct choice choose_pair(const struct ksan_event *event)
{
	struct ksan_site *site = event->site;
	struct choice best = {};
	unsigned int i;

	for (i = 0; i < event->misses.count; i++) {
		struct ksan_site *other = ksan_site_by_id(event->misses.sites[i]);
		struct ksan_pair *pair;
		bool new;

		if (!other)
			continue;

		ksan_count(near_misses);
		pair = ksan_pair_get(site->id, other->id, &new);
		if (new) {
			make_suspect(site, other);
			make_suspect(other, site);
		}

		if (ksan_tries_due(&pair->tries) && READ_ONCE(pair->idle) < ENOUGH_IDLE &&
		    ksan_can_catch(event->access.type, other->type) &&
		    (!best.pair || pair->tries.count < best.pair->tries.count) &&
		    ksan_log_catches(&ksan_reports, ksan_race_key(event->access.site, other->id)) <
		    ENOUGH_CATCHES)
			best = (struct choice) { pair, other };
	}
	return best;
}

/* If a value changed and no writer was seen, the next stalls have the debug registers look. */
static void learn_from(struct ksan_site *site, const struct ksan_stall *stall)
{
	if (stall->traps) {
		WRITE_ONCE(site->traps, READ_ONCE(site->traps) - !!READ_ONCE(site->traps));
	} else if (stall->changed && !READ_ONCE(site->changed)) {
		WRITE_ONCE(site->changed, true);
		WRITE_ONCE(site->traps, TRAP_STALLS);
		raise_suspicion(site);
	}
}

static bool try_stall(const struct ksan_event *event, unsigned int rank, bool steered)
{
	struct ksan_stall stall = {
		.rank = rank,
		.rare = ksan_is_replaying() ? READ_ONCE(event->site->runs) <= RARE_RUNS :
					      READ_ONCE(event->site->cold),
		.steered = steered,
		.traps = READ_ONCE(event->site->traps) && !in_nmi(),
	};

	if (stall.traps)
		ksan_traps_want();
	if (!ksan_stall_grant(&stall, ksan_random(event->context)))
		return false;

	ksan_caught_stall(event, &stall);
	learn_from(event->site, &stall);
	if (steered)
		ksan_site_turn_up(event->site, rank);
	return true;
}

static void stall_for_pair(const struct ksan_event *event, struct choice choice)
{
	unsigned int rank = READ_ONCE(choice.pair->tries.count);
	u32 runs = READ_ONCE(choice.other->runs);
	bool idle;

	if (!try_stall(event, rank, true))
		return;

	idle = READ_ONCE(choice.other->runs) == runs;
	ksan_tries_spend(&choice.pair->tries, idle ? IDLE_PENALTY : 1, rank);
	WRITE_ONCE(choice.pair->idle, idle ? READ_ONCE(choice.pair->idle) + 1 : 0);
	if (READ_ONCE(choice.pair->idle) == ENOUGH_IDLE)
		ksan_count(pairs_ordered);
}

static void stall_for_site(const struct ksan_event *event)
{
	struct ksan_site *site = event->site;
	unsigned int count = READ_ONCE(site->tries.count), rank;
	bool suspect = READ_ONCE(site->suspect);

	if (!ksan_tries_due(&site->tries))
		return;

	if (!suspect)
		rank = 16 * int_pow(min(count + 1, 1024U), 2);
	else
		rank = READ_ONCE(site->cold) ? count : 8 * (count + 1);

	if (try_stall(event, rank, suspect))
		ksan_tries_spend(&site->tries, 1, rank);
}

/* Both sides are on throughout, and a stall is likeliest to pay on bytes that are shared. */
static void stall_for_replay(const struct ksan_event *event)
{
	if (try_stall(event, ksan_replay_rank(event->site) + !event->misses.sharer, true))
		ksan_replay_stalled(event->site);
}

void ksan_steer(const struct ksan_event *event)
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
