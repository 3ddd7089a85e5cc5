// SPDX-License-Identifier: GPL-2.0
/*
 * Moves a fixed number of kprobes over any number of sites.
 *
 * A probe costs nothing until it is hit, so it waits on a rare site for as long
 * as it can. After a few hits it is disarmed, for longer the sooner
 * they came. If there are more sites than probes, it moves on after a while;
 * later, if it has seen a sign of a race.
 */

#include <linux/gcd.h>
#include <linux/random.h>
#include <linux/sched/clock.h>
#include <linux/workqueue.h>

#include "arch/arch.h"
#include "arch/trap.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/stats.h"
#include "probe/probe.h"
#include "probe/rotation.h"

#define NR_PROBES	2048
#define BATCH		64
#define REWRITE_BATCH	16

/* The hits in one turn of a probe. Arming it costs as much as several stalls. */
#define QUOTA		12

#define PERIOD		DIV_ROUND_UP(HZ, 100)

/* Patching may run up an eighth of the debt that stalls may, so that hits find time left. */
#define PATCH_RANK	7

#define LONGEST_STAY		(4 * HZ)
#define TURNS		2
#define PROMISING_FACTOR	16

/* A disarmed probe stays registered this long, as QEMU may still run its old breakpoint. */
#define GRACE		DIV_ROUND_UP(HZ, 20)

/* A turn that lasts this long may be of a probe that QEMU has missed, even after a few hits. */
#define SILENCE		DIV_ROUND_UP(HZ, 4)

enum state { FREE, ARMED, DISARMED, LEAVING };

struct slot {
	struct ksan_probe probe;
	struct ksan_site_set *set;
	enum state state;
	unsigned long placed_at;
	unsigned long changed_at;	/* when it was last armed or disabled */
	unsigned int turns;
	unsigned int hit_rate;		/* log2; 0 if its last turn took over a second */
	bool rewritten;			/* it was armed with the other CPUs parked */
};

static DEFINE_MUTEX(rotation_mutex);	/* for the slots and the sets */
static struct slot *slots;
static LIST_HEAD(sets);
static unsigned long nr_sites;

static void rotate(struct work_struct *work);
static DECLARE_DELAYED_WORK(rotate_work, rotate);

static void rotate_now(struct irq_work *work)
{
	mod_delayed_work(system_highpri_wq, &rotate_work, 0);
}
static DEFINE_IRQ_WORK(alarm, rotate_now);

#define for_each_slot(slot) for (slot = slots; slot < slots + NR_PROBES; slot++)

/* Patching interrupts every CPU, so it costs about as much again as it takes. */
static void pay_since(u64 start)
{
	ksan_probe_budget_spend(2 * min_t(u64, sched_clock() - start, NSEC_PER_MSEC));
}

static void disarm(struct slot *slot)
{
	u64 start = sched_clock();

	slot->probe.stale_breakpoint = false;
	disable_kprobe(&slot->probe.kprobe);
	slot->state = DISARMED;
	slot->changed_at = jiffies;
	ksan_add(probes_armed, -1);
	pay_since(start);
}

static void arm(struct slot *slot, int quota)
{
	u64 start = sched_clock();

	atomic_set(&slot->probe.quota, quota);
	slot->probe.unusable |= enable_kprobe(&slot->probe.kprobe) != 0;
	slot->state = ARMED;
	slot->rewritten = false;
	slot->changed_at = jiffies;
	ksan_count(probes_armed);
	pay_since(start);
}

/* An emulator may go on running a breakpoint that is gone, until its bytes are written again. */
static void update(struct slot *slot)
{
	struct ksan_probe *probe = &slot->probe;

	if (slot->state == DISARMED && READ_ONCE(probe->stale_breakpoint)) {
		arm(slot, 0);
		disarm(slot);
	} else if (slot->state == ARMED && (atomic_read(&probe->quota) <= 0 || probe->unusable ||
					    probe->kprobe.nmissed)) {
		slot->hit_rate = fls(HZ / (1 + jiffies - slot->changed_at));
		slot->turns++;
		probe->unusable |= probe->kprobe.nmissed != 0;
		disarm(slot);
	}
}

static void update_all(void)
{
	struct slot *slot;

	for_each_slot(slot)
		update(slot);
}

static bool should_move_on(const struct slot *slot)
{
	unsigned int factor = READ_ONCE(slot->probe.promising) ? PROMISING_FACTOR : 1;

	return nr_sites > NR_PROBES && (slot->turns >= TURNS * factor ||
					time_after(jiffies, slot->placed_at + LONGEST_STAY * factor));
}

/* The lowest rank is armed first. A probe that was hit and could never stall is of little use. */
static unsigned int rank_of(const struct slot *slot)
{
	unsigned int rank = slot->turns * (1 + slot->hit_rate);

	if (!READ_ONCE(slot->probe.stalls))
		return rank * PROMISING_FACTOR;
	return READ_ONCE(slot->probe.promising) ? rank / PROMISING_FACTOR : rank;
}

static bool rearm_one(void)
{
	struct slot *slot, *best = NULL;

	for_each_slot(slot)
		if (slot->state == DISARMED && !slot->probe.unusable && !should_move_on(slot) &&
		    time_after(jiffies, slot->changed_at) &&
		    (!best || rank_of(slot) < rank_of(best)))
			best = slot;
	if (best)
		arm(best, QUOTA);
	return best;
}

/* The sets take turns. With probes to spare, each site is placed once and for all. */
static struct ksan_site_set *next_set(void)
{
	struct ksan_site_set *set;

	list_for_each_entry(set, &sets, node) {
		if (!set->untried && nr_sites > NR_PROBES)
			set->untried = set->count;
		if (set->untried) {
			list_move_tail(&set->node, &sets);
			return set;
		}
	}
	return NULL;
}

static bool has_probe(const struct ksan_list_site *site)
{
	const struct slot *slot;

	for_each_slot(slot)
		if (slot->state != FREE && slot->probe.site == site)
			return true;
	return false;
}

static void place(struct slot *slot, struct ksan_site_set *set)
{
	const struct ksan_list_site *site = &set->sites[set->next];
	u64 start = sched_clock();
	int err;

	set->next = (set->next + set->stride) % set->count;
	set->untried--;
	if (has_probe(site))
		return;

	err = ksan_probe_register(&slot->probe, site, set->text, &alarm);
	ksan_probe_budget_spend(min_t(u64, sched_clock() - start, NSEC_PER_MSEC));
	if (err) {
		ksan_count(dropped_probes);
		return;
	}

	slot->set = set;
	slot->placed_at = jiffies;
	slot->turns = 0;
	ksan_count(probes_placed);
	arm(slot, QUOTA);
}

/* Places a probe on a new site. With no slot free, it disarms the oldest, to be freed later. */
static bool place_one(void)
{
	struct slot *slot, *oldest = NULL;
	struct ksan_site_set *set = next_set();

	if (!set)
		return false;

	for_each_slot(slot) {
		if (slot->state == FREE) {
			place(slot, set);
			return true;
		}
		if (slot->state == ARMED && should_move_on(slot) &&
		    (!oldest || time_before(slot->placed_at, oldest->placed_at)))
			oldest = slot;
	}
	if (oldest)
		disarm(oldest);
	return oldest;
}

/* Each call of unregister_kprobes() waits for a grace period, so they go in batches. */
static unsigned int gather(struct kprobe **batch, const struct ksan_site_set *set)
{
	unsigned int count = 0;
	struct slot *slot;

	for_each_slot(slot) {
		if (slot->state != DISARMED || READ_ONCE(slot->probe.stale_breakpoint) ||
		    !time_after(jiffies, slot->changed_at + GRACE) ||
		    (set ? slot->set != set : !slot->probe.unusable && !should_move_on(slot)))
			continue;

		slot->state = LEAVING;
		batch[count++] = &slot->probe.kprobe;
	}
	return count;
}

static bool was_hit_and_leaves(const struct slot *slot)
{
	return slot->state == LEAVING && (slot->turns || atomic_read(&slot->probe.quota) < QUOTA);
}

/*
 * A stale breakpoint that has not run since would be fatal once its probe is gone. This writes
 * the bytes again, while the other CPUs are parked and so cannot make a new one.
 */
static int rewrite_leaving(void *unused)
{
	struct slot *slot;

	for_each_slot(slot) {
		if (!was_hit_and_leaves(slot))
			continue;
		arm(slot, 0);
		disarm(slot);
		slot->state = LEAVING;
	}
	return 0;
}

static bool needs_rewrite(void)
{
	const struct slot *slot;

	for_each_slot(slot)
		if (was_hit_and_leaves(slot))
			return ksan_arch_may_miss_patches();
	return false;
}

static DEFINE_MUTEX(batch_mutex);	/* taken first, and held while slots are LEAVING */

/* Unregisters the disarmed probes of @set, or with none, those that are done. */
static void unregister_some(const struct ksan_site_set *set)
{
	static struct kprobe *batch[NR_PROBES];
	unsigned int count;

	mutex_lock(&batch_mutex);
	mutex_lock(&rotation_mutex);
	count = gather(batch, set);
	if (needs_rewrite())
		ksan_arch_patch(rewrite_leaving, NULL);
	mutex_unlock(&rotation_mutex);

	if (count)
		unregister_kprobes(batch, count);

	mutex_lock(&rotation_mutex);
	while (count--)
		container_of(batch[count], struct slot, probe.kprobe)->state = FREE;
	mutex_unlock(&rotation_mutex);
	mutex_unlock(&batch_mutex);
}

/* A probe that was never hit can wait, if its site will be placed again anyway. */
static bool may_be_missed(const struct slot *slot)
{
	return slot->state == ARMED && !slot->rewritten && (slot->turns || nr_sites <= NR_PROBES) &&
	       time_after(jiffies, slot->changed_at + SILENCE);
}

/* The probe whose silence is the most suspicious, or NULL. */
static struct slot *next_to_rewrite(void)
{
	struct slot *slot, *best = NULL;

	for_each_slot(slot)
		if (may_be_missed(slot) && (!best || slot->turns > best->turns))
			best = slot;
	return best;
}

/* An emulated CPU that runs a site just as it is armed may go on running it with no breakpoint. */
static int rewrite_silent(void *unused)
{
	struct slot *slot;
	unsigned int steps;

	for (steps = 0; steps < REWRITE_BATCH && (slot = next_to_rewrite()); steps++) {
		disarm(slot);
		arm(slot, atomic_read(&slot->probe.quota));
		slot->rewritten = true;
	}
	return 0;
}

/* A parked CPU must not be unregistering probes, as it would hold a lock that patching needs. */
static void rewrite_some(void)
{
	u64 start;

	mutex_lock(&batch_mutex);
	mutex_lock(&rotation_mutex);
	/* With this rank it goes before new arming, which would otherwise leave it no time. */
	if (ksan_probe_budget_allows(PATCH_RANK - 1) && next_to_rewrite()) {
		start = sched_clock();
		ksan_arch_patch(rewrite_silent, NULL);
		pay_since(start);
	}
	mutex_unlock(&rotation_mutex);
	mutex_unlock(&batch_mutex);
}

static void sweep(struct work_struct *work)
{
	unregister_some(NULL);
	if (ksan_arch_may_miss_patches() && READ_ONCE(ksan_enabled))
		rewrite_some();
}
static DECLARE_DELAYED_WORK(sweep_work, sweep);

static void rotate(struct work_struct *work)
{
	unsigned int steps = 0;
	bool busy = true;

	mutex_lock(&rotation_mutex);
	update_all();
	while (busy && steps++ < BATCH && READ_ONCE(ksan_enabled) &&
	       ksan_probe_budget_allows(PATCH_RANK)) {
		busy = rearm_one();
		busy |= place_one();
		update_all();
	}

	if (!list_empty(&sets)) {
		queue_delayed_work(system_highpri_wq, &rotate_work, PERIOD);
		queue_delayed_work(system_long_wq, &sweep_work, HZ / 4);
	}
	mutex_unlock(&rotation_mutex);
}

/* A stride with no factor in common with the count visits every site, far from the last. */
void ksan_rotation_add(struct ksan_site_set *set)
{
	INIT_LIST_HEAD(&set->node);
	if (!set->count)
		return;

	set->untried = set->count;
	set->next = get_random_u32() % set->count;
	for (set->stride = set->count / 8 * 5 + 1; gcd(set->stride, set->count) != 1; set->stride++)
		;

	mutex_lock(&rotation_mutex);
	list_add(&set->node, &sets);
	nr_sites += set->count;
	mutex_unlock(&rotation_mutex);
	rotate_now(NULL);
}

/* Returns whether @set has any probe left. */
static bool retire(const struct ksan_site_set *set)
{
	struct slot *slot;
	bool left = false;

	mutex_lock(&rotation_mutex);
	for_each_slot(slot) {
		if (slot->state == FREE || slot->set != set)
			continue;
		slot->probe.unusable = true;
		update(slot);
		left = true;
		cond_resched();
	}
	mutex_unlock(&rotation_mutex);
	return left;
}

void ksan_rotation_remove(struct ksan_site_set *set)
{
	struct ksan_site_set *other;

	mutex_lock(&rotation_mutex);
	list_del(&set->node);
	nr_sites -= set->count;
	/* The other sets' sites may have lost their probes to this one's. */
	list_for_each_entry(other, &sets, node)
		other->untried = other->count;
	mutex_unlock(&rotation_mutex);

	while (retire(set)) {
		schedule_timeout_uninterruptible(GRACE + 1);
		unregister_some(set);
	}
}

int ksan_rotation_init(void)
{
	slots = ksan_memory_take(NR_PROBES, sizeof(*slots));
	return slots ? 0 : -ENOMEM;
}

void ksan_rotation_exit(void)
{
	irq_work_sync(&alarm);
	cancel_delayed_work_sync(&rotate_work);
	cancel_delayed_work_sync(&sweep_work);
}
