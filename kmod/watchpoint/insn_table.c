// SPDX-License-Identifier: GPL-2.0

#include <linux/bsearch.h>
#include <linux/rculist.h>

#include "abi/abi.h"
#include "watchpoint/insn_table.h"

static LIST_HEAD(listings);	/* read under RCU */

void ksan_listing_add(struct ksan_listing *listing)
{
	list_add_rcu(&listing->node, &listings);
}

void ksan_listing_remove(struct ksan_listing *listing)
{
	list_del_rcu(&listing->node);
	synchronize_rcu();
}

static const struct ksan_listing *listing_at(unsigned long pc)
{
	const struct ksan_listing *listing;

	list_for_each_entry_rcu(listing, &listings, node, rcu_read_lock_sched_held())
		if (ksan_in_range(&listing->text, pc))
			return listing;
	return NULL;
}

static unsigned int first_access_from(const struct ksan_listing *listing, u32 offset)
{
	unsigned int low = 0, high = listing->nr_accesses;

	while (low < high) {
		unsigned int middle = low + (high - low) / 2;

		if (KSAN_LIST_END(listing->accesses[middle]) < offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

bool ksan_listed_instruction(unsigned long pc, struct ksan_instruction *instruction)
{
	const struct ksan_listing *listing;
	unsigned int index, order;
	bool found;

	rcu_read_lock_sched();
	listing = listing_at(pc - 1);
	index = listing ? first_access_from(listing, pc - listing->text.base) : 0;
	found = listing && index < listing->nr_accesses;
	if (found) {
		u32 word = listing->accesses[index];

		order = word >> KSAN_LIST_SIZE_SHIFT & 7;
		*instruction = (struct ksan_instruction) {
			.end = listing->text.base + KSAN_LIST_END(word),
			.size = order == KSAN_LIST_STRING ? 0 : 1 << order,
			.write = word & KSAN_LIST_WRITE,
			.marked = word & KSAN_LIST_MARKED,
			.masked = word & KSAN_LIST_MASKED,
		};
	}
	rcu_read_unlock_sched();
	return found;
}

static int compare_doubt(const void *key, const void *element)
{
	const struct ksan_list_annotation *doubt = element;
	u32 offset = *(const u32 *)key;

	return offset < doubt->start ? -1 : offset >= doubt->end;
}

static u32 doubts_at(const struct ksan_listing *listing, unsigned long pc)
{
	u32 offset = pc - listing->text.base;
	const struct ksan_list_annotation *doubt = __inline_bsearch(&offset, listing->doubts,
							       listing->nr_annotations, sizeof(*doubt),
							       compare_doubt);

	return doubt ? doubt->kinds : 0;
}

/* Callers in an image with no listing are taken to be plain, as those of rebuilt code are. */
static bool stack_is_in_doubt(const struct ksan_side *side)
{
	const struct ksan_listing *listing = listing_at(side->stack.pc - 1);
	unsigned int depth, i;
	bool cut, exact;

	depth = ksan_stack_depth(&side->stack, &cut);
	if (cut || !listing || (doubts_at(listing, side->stack.pc - 1) & KSAN_LIST_ANNOTATED_ACCESS))
		return true;

	for (i = 1; i < depth; i++) {
		unsigned long pc = ksan_stack_frame(&side->stack, i, &exact) - 1;

		if (exact)
			break;
		listing = listing_at(pc);
		if (listing && (doubts_at(listing, pc) & KSAN_LIST_ANNOTATED_CALL))
			return true;
	}
	return false;
}

static bool instruction_is_in_doubt(const struct ksan_side *side, const struct ksan_access *other)
{
	const unsigned int type = side->access.type;
	struct ksan_instruction listed;

	/* The access was made out with no listing, if it does not agree with this one. */
	if (!ksan_listed_instruction(side->stack.pc, &listed) || listed.end != side->stack.pc ||
	    (listed.marked && !(type & KSAN_ACCESS_MARKED)) ||
	    (listed.size && listed.write != !!(type & KSAN_ACCESS_WRITE)))
		return true;

	/* The compiler may load neighbouring members at once, though the source reads but one. */
	return !(type & KSAN_ACCESS_WRITE) &&
	       (listed.masked ||
		(side->access.size > other->size && !(other->type & KSAN_ACCESS_MARKED)));
}

bool ksan_listing_doubts(const struct ksan_finding *finding)
{
	bool doubt = false;
	unsigned int i;

	rcu_read_lock_sched();
	for (i = 0; i < 2; i++) {
		const struct ksan_side *side = &finding->sides[i];

		if (side->access.type & KSAN_ACCESS_UNINSTRUMENTED)
			doubt |= stack_is_in_doubt(side) ||
				 instruction_is_in_doubt(side, &finding->sides[!i].access);
	}
	rcu_read_unlock_sched();
	return doubt;
}
