// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/slab.h>

#include "base/compat.h"
#include "base/memory.h"
#include "context/image.h"
#include "lib/intern.h"
#include "sampling/gate.h"
#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "sampling/site_stats.h"

#define GRANULE		8
#define MAX_GRANULES	128
#define TOUCH_BITS	13
#define WAITING_RANK	7

/* The context in which each side last touched a granule. The table is lossy, and has no lock. */
struct touch {
	unsigned long granule;
	u32 contexts[KSAN_REPLAY_SIDES];
};

static struct ksan_plan __rcu *current_plan __read_mostly;
static DEFINE_MUTEX(plan_mutex);	/* held to change the plan */

static struct touch *touches __read_mostly;
static atomic64_t runs[KSAN_REPLAY_SIDES], meetings;
static atomic_t stall_balance;		/* the first side's stalls less the second's */
static unsigned long started;		/* in jiffies */
static atomic64_t reproduced_ms;

static bool is_in_side(const struct ksan_replay_side *side, const struct ksan_access_site *site,
		       const struct ksan_site_stats *stats, const struct ksan_image *image)
{
	const char *name = ksan_interned_name(stats->name);
	const size_t length = strcspn(name, KSAN_NAME_SEPARATOR);
	char build_id[sizeof(side->build_id)];
	unsigned int i;

	*bin2hex(build_id, image->build_id, image->build_id_size) = '\0';
	if (side->write != !!(site->type & KSAN_ACCESS_WRITE) || strcmp(build_id, side->build_id) ||
	    strlen(side->name) != length || memcmp(name, side->name, length))
		return false;

	for (i = 0; i < side->nr_places; i++)
		if (side->places[i].init == image->init &&
		    side->places[i].offset == stats->pc - image->range.base)
			return true;
	return false;
}

void ksan_replay_match(const struct ksan_site *site)
{
	struct ksan_site_stats *stats = ksan_site_stats_of(site->id);
	const struct ksan_access_site *access = container_of(site, struct ksan_access_site, base);
	const struct ksan_image *image;
	const struct ksan_plan *plan;
	unsigned int sides = 0, i;

	rcu_read_lock();
	plan = rcu_dereference(current_plan);
	/* Only the site of an access has a pc in its statistics. */
	image = plan && stats->pc ? ksan_image_at(stats->pc - 1, stats->generation) : NULL;
	for (i = 0; image && i < KSAN_REPLAY_SIDES; i++)
		sides |= is_in_side(&plan->sides[i], access, stats, image) << i;
	WRITE_ONCE(stats->replay_sides, sides);
	rcu_read_unlock();
}

static void match_again(struct ksan_site *site)
{
	ksan_replay_match(site);
	if (ksan_replay_sides(site->id))
		ksan_sampler_enable(site);
}

static void replace_plan(struct ksan_plan *plan)
{
	struct ksan_plan *old = rcu_replace_pointer(current_plan, plan, lockdep_is_held(&plan_mutex));

	WRITE_ONCE(ksan_replaying, plan);
	/* After the grace period, every new site is matched against the new plan. */
	synchronize_rcu();
	kvfree(old);
	ksan_gates_open_all();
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
	const unsigned int sides = ksan_replay_sides(event->site->base.id);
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
static int weight_of(u32 site)
{
	const unsigned int sides = ksan_replay_sides(site);

	return (sides & 1) - (sides >> 1);
}

unsigned int ksan_replay_rank(u32 site)
{
	return weight_of(site) * atomic_read(&stall_balance) > 0 ? WAITING_RANK : 0;
}

void ksan_replay_stalled(u32 site)
{
	atomic_add(weight_of(site), &stall_balance);
}

void ksan_replay_proven(u32 site, u32 other)
{
	unsigned int one, two;

	if (!ksan_is_replaying() || !ksan_site_by_id(site) || !ksan_site_by_id(other))
		return;

	one = ksan_replay_sides(site);
	two = ksan_replay_sides(other);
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
