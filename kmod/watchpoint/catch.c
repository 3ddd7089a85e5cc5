// SPDX-License-Identifier: GPL-2.0

#include <linux/mm.h>
#include <linux/sched/clock.h>
#include <linux/uaccess.h>

#include "arch/arch.h"
#include "base/stats.h"
#include "report/log.h"
#include "sampling/group.h"
#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "watchpoint/catch.h"
#include "watchpoint/debugreg.h"
#include "watchpoint/insn_table.h"
#include "watchpoint/reorder.h"

#define SNAPSHOT_BYTES BITS_PER_TYPE(u64)

/* This is ample for a claimant to get from its claim to its store, even under emulation. */
#define STORE_DELAY_NS (200 * NSEC_PER_USEC)

enum { OWNER, CLAIMANT };

/* The first bytes of an access, as they were when its stall began. */
struct snapshot {
	u8 bytes[SNAPSHOT_BYTES];
	unsigned int size;
	unsigned long mask;	/* of the bits that matter, or 0 for all */
};

struct ksan_watchpoints ksan_watchpoints;

static void take_snapshot(struct snapshot *snapshot, const struct ksan_event *event)
{
	unsigned long address = event->access.address;

	snapshot->mask = event->context->regions.mask;
	snapshot->size = min3(event->access.size, (unsigned long)SNAPSHOT_BYTES,
			      PAGE_SIZE - offset_in_page(address));
	if (ksan_is_reordered(event->access.type) || !ksan_arch_is_ram(address) ||
	    copy_from_kernel_nofault(snapshot->bytes, (void *)address, snapshot->size))
		snapshot->size = 0;
}

/* Returns a bit for each byte that differs from the snapshot. */
static u64 changed_bytes(const struct snapshot *snapshot, unsigned long address)
{
	const u8 *mask = (const u8 *)&snapshot->mask;
	u8 now[SNAPSHOT_BYTES];
	u64 changed = 0;
	unsigned int i;

	if (!snapshot->size || copy_from_kernel_nofault(now, (void *)address, snapshot->size))
		return 0;

	for (i = 0; i < snapshot->size; i++) {
		u8 difference = now[i] ^ snapshot->bytes[i];

		if (snapshot->mask)
			difference &= i < sizeof(snapshot->mask) ? mask[i] : 0;
		if (difference)
			changed |= BIT_ULL(i);
	}
	return changed;
}

static bool claimant_changed_it(const struct ksan_watchpoint *watchpoint)
{
	const struct ksan_access *claim = &watchpoint->finding.sides[CLAIMANT].access;
	unsigned long base = watchpoint->access.address;
	unsigned long first = max(claim->address, base) - base;
	unsigned long end = min_t(unsigned long, claim->address + claim->size - base,
				  SNAPSHOT_BYTES);

	return first < end && (watchpoint->changed & GENMASK_ULL(end - 1, first));
}

static enum ksan_value value_seen(const struct ksan_watchpoint *watchpoint)
{
	const struct ksan_access *claim = &watchpoint->finding.sides[CLAIMANT].access;
	const struct ksan_access *own = &watchpoint->access;

	if (!(claim->type & KSAN_ACCESS_WRITE) || (claim->type & KSAN_ACCESS_ASSERT))
		return KSAN_VALUE_UNKNOWN;
	if (claimant_changed_it(watchpoint))
		return KSAN_VALUE_CHANGED;

	/* If the owner writes, its own store is yet to come and may change the value. */
	return watchpoint->compared && !(own->type & KSAN_ACCESS_WRITE) ? KSAN_VALUE_SAME :
									 KSAN_VALUE_UNKNOWN;
}

/* Each side calls this once its half is filled in, and the second logs the finding. */
static void arrive(struct ksan_watchpoint *watchpoint)
{
	struct ksan_finding *finding = &watchpoint->finding;

	if (!ksan_watch_meet(watchpoint))
		return;

	if (!watchpoint->drained && (!watchpoint->needs_change || claimant_changed_it(watchpoint))) {
		bool unsure = ksan_may_be_annotated(finding) ||
			      ksan_may_be_in_unseen_section(finding->sides[OWNER].access.type,
							    finding->sides[CLAIMANT].access.type);

		finding->evidence = unsure ? KSAN_UNDECIDED : KSAN_CAUGHT;
		finding->nr_sides = 2;
		finding->sleep.pc = 0;
		finding->value = value_seen(watchpoint);
		ksan_log_add(unsure ? &ksan_suspects : &ksan_reports, finding);
		if (!unsure) {
			ksan_count(races_caught);
			ksan_replay_proven(finding->sides[OWNER].access.site,
					   finding->sides[CLAIMANT].access.site);
		}
	}
	ksan_watch_free(&ksan_watchpoints, watchpoint);
}

static void capture(struct ksan_side *side, const struct ksan_event *event)
{
	ksan_side_capture(side, event->context, &event->access, event->pc);
	side->stack.pc = event->shown_pc ?: event->pc;
}

/* Unless @wanted is 0, only the watchpoint with that ID is claimed. */
static bool claim(struct ksan_watchpoint *watchpoint, const struct ksan_event *event, u32 wanted)
{
	const struct ksan_access *access = &event->access;
	u32 site, watch_id = ksan_watch_match(watchpoint, event->context, access, &site);

	if (!watch_id || (wanted && watch_id != wanted))
		return false;

	/* A known race claims only at one look in four, so that the stall can catch a new one. */
	if (ksan_log_catches(&ksan_reports, ksan_race_key(site, access->site)) &&
	    !ksan_is_replaying() && ksan_random(event->context) % 4)
		return false;

	if (!ksan_watch_claim(watchpoint, watch_id))
		return false;

	WRITE_ONCE(watchpoint->needs_change, watchpoint->bits_only ||
		   ksan_conflict_needs_store(access->type, watchpoint->access.type));
	capture(&watchpoint->finding.sides[CLAIMANT], event);
	arrive(watchpoint);
	return true;
}

bool ksan_catch_check(const struct ksan_event *event)
{
	unsigned long used = READ_ONCE(ksan_watchpoints.used);
	unsigned int slot;

	/* Only a stall can tell whether the asserted bits change. */
	if (event->context->regions.mask)
		return false;

	for_each_set_bit(slot, &used, KSAN_NR_WATCHPOINTS)
		if (claim(&ksan_watchpoints.slots[slot], event, 0))
			return true;
	return false;
}

void ksan_catch_trapped(const struct ksan_event *event, u32 watch_id)
{
	claim(&ksan_watchpoints.slots[watch_id % KSAN_NR_WATCHPOINTS], event, watch_id);
}

static void enable_for(struct ksan_access_site *site, u32 watch_id)
{
	WRITE_ONCE(site->watch_id, watch_id);
	ksan_sampler_enable(&site->base);
}

void ksan_catch_enable_group(const struct ksan_access_site *site, unsigned int type, u32 watch_id)
{
	const u32 *members = ksan_group_sites(site->base.group);
	unsigned int i;

	for (i = 0; i < KSAN_GROUP_SITES && READ_ONCE(members[i]); i++) {
		struct ksan_access_site *member = ksan_access_site_by_id(READ_ONCE(members[i]));

		if (member && ksan_can_catch(type, member->type))
			enable_for(member, watch_id);
	}
}

struct ksan_watchpoint *ksan_catch_arm(const struct ksan_event *event)
{
	struct ksan_watchpoint *watchpoint;
	unsigned int i;

	watchpoint = ksan_watch_arm(&ksan_watchpoints, event->context, &event->access,
				    event->context->regions.mask);
	if (!watchpoint) {
		ksan_count(dropped_watchpoints);
		return NULL;
	}

	for (i = 0; i < event->misses.count; i++) {
		struct ksan_access_site *other = ksan_access_site_by_id(event->misses.sites[i]);

		if (other)
			enable_for(other, watchpoint->last_id);
	}
	if (event->site)
		ksan_catch_enable_group(event->site, event->access.type, watchpoint->last_id);
	return watchpoint;
}

void ksan_catch_disarm(struct ksan_watchpoint *watchpoint, struct ksan_context *context,
		       unsigned long pc, unsigned long armed_pc)
{
	struct ksan_side *side = &watchpoint->finding.sides[OWNER];

	if (ksan_watch_disarm(&ksan_watchpoints, watchpoint))
		return;

	ksan_side_capture(side, context, &watchpoint->access, pc);
	side->stack.pc = armed_pc;
	watchpoint->changed = 0;
	watchpoint->compared = false;
	arrive(watchpoint);
}

/* A change with no claimant is only a suspect: the writer may be a device, or be annotated. */
static void suspect_unseen_writer(const struct ksan_event *event)
{
	struct ksan_finding finding = { .evidence = KSAN_CHANGED, .nr_sides = 1 };

	if (ksan_log_count(&ksan_suspects, ksan_race_key(event->access.site, 0), 1))
		return;

	capture(&finding.sides[0], event);
	ksan_log_add(&ksan_suspects, &finding);
}

/* Returns the bytes that changed. Sets @awaited if a claimant's store had time to come. */
static u64 wait_out(struct ksan_stall *stall, const struct ksan_watchpoint *watchpoint,
		    const struct snapshot *snapshot, bool *awaited)
{
	const unsigned long address = watchpoint->access.address;
	const bool reads = !(watchpoint->access.type & KSAN_ACCESS_WRITE);
	bool waiting = true;
	u64 changed;

	ksan_stall_begin(stall);
	while (waiting && !atomic_read(&watchpoint->arrivals))
		waiting = ksan_stall_wait(stall);

	*awaited = waiting && reads && sched_clock() + STORE_DELAY_NS < stall->end;
	do
		changed = changed_bytes(snapshot, address);
	while (!changed && waiting && (*awaited || READ_ONCE(watchpoint->needs_change)) &&
	       ksan_stall_wait(stall));
	ksan_stall_end(stall);
	return changed;
}

bool ksan_catch_stall(const struct ksan_event *event, struct ksan_stall *stall)
{
	const unsigned int type = event->access.type;
	/* A CPU that stalls in a kprobe runs nothing else, so it needs no debug register. */
	const bool here_too = !(type & KSAN_ACCESS_UNINSTRUMENTED);
	struct ksan_watchpoint *watchpoint = ksan_catch_arm(event);
	struct snapshot snapshot;
	bool unclaimed, awaited;
	u64 changed;

	if (!watchpoint) {
		stall->debugregs = false;
		return false;
	}

	take_snapshot(&snapshot, event);
	stall->debugregs = stall->debugregs && !(type & KSAN_ACCESS_MARKED) &&
		       ksan_debugreg_set(watchpoint, here_too);

	changed = wait_out(stall, watchpoint, &snapshot, &awaited);
	unclaimed = ksan_watch_disarm(&ksan_watchpoints, watchpoint);
	if (stall->debugregs)
		ksan_debugreg_clear(here_too);

	if (unclaimed) {
		stall->changed = changed && !(type & KSAN_ACCESS_MARKED);
		if (stall->changed)
			suspect_unseen_writer(event);
		return stall->changed;
	}

	watchpoint->drained = ksan_is_reordered(type) && ksan_stores_drained(&event->context->stores);

	/* By the time that the stack is taken, the claimant has most likely stored. */
	capture(&watchpoint->finding.sides[OWNER], event);
	watchpoint->changed = changed_bytes(&snapshot, event->access.address) | changed;
	watchpoint->compared = awaited && snapshot.size == event->access.size;
	arrive(watchpoint);
	return true;
}
