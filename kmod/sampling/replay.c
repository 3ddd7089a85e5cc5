// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/slab.h>

#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "base/memory.h"
#include "context/image.h"
#include "lib/intern.h"

#define GRANULE		8
#define MAX_GRANULES	128
#define TOUCH_BITS	13
#define WAITING_RANK	7

/* Lossy, and shared with no lock. */
struct touch {
	unsigned long granule;
	u32 contexts[KSAN_REPLAY_SIDES];
};

struct ksan_plan __rcu *ksan_plan __read_mostly;
static DEFINE_MUTEX(plan_mutex);	/* held to change the plan */

static struct touch *touches __read_mostly;
static atomic64_t runs[KSAN_REPLAY_SIDES], meetings;
static atomic_t stall_balance;		/* the first side's stalls less the second's */
static unsigned long started;		/* in jiffies */
static atomic64_t reproduced_ms;

static bool is_in_side(const struct ksan_replay_side *side, const struct ksan_site *site,
		       const struct ksan_facts *facts, const struct ksan_image *image)
{
	const char *name = ksan_stored_name(facts->name);
	const size_t length = strcspn(name, KSAN_NAME_SEPARATOR);
	char build_id[sizeof(side->build_id)];
	unsigned int i;

	*bin2hex(build_id, image->build_id, image->build_id_size) = '\0';
	if (side->write != !!(site->type & KSAN_ACCESS_WRITE) || strcmp(build_id, side->build_id) ||
	    strlen(side->name) != length || memcmp(name, side->name, length))
		return false;

	for (i = 0; i < side->nr_places; i++)
		if (side->places[i].init == image->init &&
		    side->places[i].offset == facts->pc - image->range.base)
			return true;
	return false;
}

void ksan_replay_match(const struct ksan_site *site)
{
	struct ksan_facts *facts = ksan_facts_of(site->id);
	const struct ksan_image *image;
	const struct ksan_plan *plan;
	unsigned int sides = 0, i;

	rcu_read_lock();
	plan = rcu_dereference(ksan_plan);
	image = plan && facts->pc ? ksan_image_at(facts->pc - 1, facts->era) : NULL;
	for (i = 0; image && i < KSAN_REPLAY_SIDES; i++)
		sides |= is_in_side(&plan->sides[i], site, facts, image) << i;
	WRITE_ONCE(facts->sides, sides);
	rcu_read_unlock();
}

static void match_again(struct ksan_site *site)
{
	ksan_replay_match(site);
	if (site->role == KSAN_ROLE_GATE)
		ksan_gate_open(site);
	else if (ksan_is_replayed(site))
		ksan_site_open(site, 0);
}

static void replace_plan(struct ksan_plan *plan)
{
	plan = rcu_replace_pointer(ksan_plan, plan, lockdep_is_held(&plan_mutex));
	/* From then on, a new site is matched against the new one. */
	synchronize_rcu();
	kvfree(plan);
	ksan_sites_visit(match_again);
}

void ksan_replay_start(struct ksan_plan *plan)
{
	unsigned int i;

	mutex_lock(&plan_mutex);
	if (ksan_is_replaying())
		replace_plan(NULL);

	if (plan) {
		memset(touches, 0, sizeof(*touches) << TOUCH_BITS);
		for (i = 0; i < KSAN_REPLAY_SIDES; i++)
			atomic64_set(&runs[i], 0);
		atomic64_set(&meetings, 0);
		atomic_set(&stall_balance, 0);
		atomic64_set(&reproduced_ms, -1);
		WRITE_ONCE(started, jiffies);
		replace_plan(plan);
	}
	mutex_unlock(&plan_mutex);
}

static u64 elapsed_ms(void)
{
	return jiffies64_to_msecs(jiffies - READ_ONCE(started));
}

struct ksan_replay_status ksan_replay_status(void)
{
	return (struct ksan_replay_status) {
		ksan_is_replaying(), { atomic64_read(&runs[0]), atomic64_read(&runs[1]) },
		atomic64_read(&meetings), elapsed_ms(), atomic64_read(&reproduced_ms)
	};
}

/* Returns whether the other side has been here, in another context, since this one last was. */
static bool touch(unsigned long granule, unsigned int sides, u32 context)
{
	struct touch *entry = &touches[hash_long(granule, TOUCH_BITS)];
	const bool known = READ_ONCE(entry->granule) == granule;
	bool met = false;
	unsigned int i;

	for (i = 0; i < KSAN_REPLAY_SIDES; i++) {
		u32 last = known ? READ_ONCE(entry->contexts[i]) : 0;
		bool meets = (sides & BIT(!i)) && last && last != context;

		WRITE_ONCE(entry->contexts[i], sides & BIT(i) ? context : meets ? 0 : last);
		met |= meets;
	}
	WRITE_ONCE(entry->granule, granule);
	return met;
}

void ksan_replay_count(const struct ksan_event *event)
{
	const unsigned int sides = READ_ONCE(ksan_facts_of(event->site->id)->sides);
	const unsigned long first = event->access.address / GRANULE;
	const unsigned long last = (event->access.address + event->access.size - 1) / GRANULE;
	unsigned long granule;
	unsigned int i;
	bool met = false;

	for (i = 0; i < KSAN_REPLAY_SIDES; i++)
		if (sides & BIT(i))
			atomic64_inc(&runs[i]);
	for (granule = first; granule <= last && granule - first < MAX_GRANULES; granule++)
		met |= touch(granule, sides, event->context->id);
	if (met)
		atomic64_inc(&meetings);
}

/* 1 for the first side, -1 for the second, and 0 for a site that is both. */
static int weight_of(const struct ksan_site *site)
{
	const unsigned int sides = READ_ONCE(ksan_facts_of(site->id)->sides);

	return (sides & 1) - (sides >> 1);
}

/* Or the hotter side would leave the other nothing. */
unsigned int ksan_replay_rank(const struct ksan_site *site)
{
	return weight_of(site) * atomic_read(&stall_balance) > 0 ? WAITING_RANK : 0;
}

void ksan_replay_stalled(const struct ksan_site *site)
{
	atomic_add(weight_of(site), &stall_balance);
}

void ksan_replay_proven(u32 site, u32 other)
{
	unsigned int one, two;

	if (!ksan_is_replaying() || !ksan_site_by_id(site) || !ksan_site_by_id(other))
		return;

	one = READ_ONCE(ksan_facts_of(site)->sides);
	two = READ_ONCE(ksan_facts_of(other)->sides);
	if (one && two && (one | two) == GENMASK(KSAN_REPLAY_SIDES - 1, 0))
		atomic64_cmpxchg(&reproduced_ms, -1, elapsed_ms());
}

int ksan_replay_init(void)
{
	touches = ksan_memory_take(1 << TOUCH_BITS, sizeof(*touches));
	return touches ? 0 : -ENOMEM;
}

void ksan_replay_exit(void)
{
	ksan_replay_start(NULL);
}
