// SPDX-License-Identifier: GPL-2.0

#include <linux/bsearch.h>
#include <linux/rculist.h>

#include "abi/abi.h"
#include "context/image.h"
#include "watchpoint/insn_table.h"

static LIST_HEAD(tables);	/* read under RCU */

void ksan_insn_table_add(struct ksan_insn_table *table)
{
	list_add_rcu(&table->node, &tables);
}

void ksan_insn_table_remove(struct ksan_insn_table *table)
{
	list_del_rcu(&table->node);
	synchronize_rcu();
}

static const struct ksan_insn_table *table_at(unsigned long pc)
{
	const struct ksan_insn_table *table;

	list_for_each_entry_rcu(table, &tables, node, rcu_read_lock_sched_held())
		if (ksan_in_range(&table->text, pc))
			return table;
	return NULL;
}

static unsigned int first_access_from(const struct ksan_insn_table *table, u32 offset)
{
	unsigned int low = 0, high = table->nr_accesses;

	while (low < high) {
		unsigned int middle = low + (high - low) / 2;

		if (KSAN_LIST_END(table->accesses[middle]) < offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

bool ksan_insn_find(unsigned long pc, struct ksan_insn *instruction)
{
	const struct ksan_insn_table *table;
	unsigned int index, order;
	bool found;

	rcu_read_lock_sched();
	table = table_at(pc - 1);
	index = table ? first_access_from(table, pc - table->text.base) : 0;
	found = table && index < table->nr_accesses;
	if (found) {
		u32 word = table->accesses[index];

		order = word >> KSAN_LIST_SIZE_SHIFT & 7;
		*instruction = (struct ksan_insn) {
			.end = table->text.base + KSAN_LIST_END(word),
			.size = order == KSAN_LIST_STRING ? 0 : 1 << order,
			.write = word & KSAN_LIST_WRITE,
			.marked = word & KSAN_LIST_MARKED,
			.masked = word & KSAN_LIST_MASKED,
		};
	}
	rcu_read_unlock_sched();
	return found;
}

static int compare_annotation(const void *key, const void *element)
{
	const struct ksan_list_annotation *annotation = element;
	u32 offset = *(const u32 *)key;

	return offset < annotation->start ? -1 : offset >= annotation->end;
}

static u32 annotations_at(const struct ksan_insn_table *table, unsigned long pc)
{
	u32 offset = pc - table->text.base;
	const struct ksan_list_annotation *annotation;

	annotation = __inline_bsearch(&offset, table->annotations, table->nr_annotations,
				      sizeof(*annotation), compare_annotation);
	return annotation ? annotation->kinds : 0;
}

/*
 * A module with no table may have begun a seqlock section before its call, unless it is
 * instrumented and has told ksan. The kernel is under every stack, so it is taken to be
 * plain, as it is when it calls instrumented code.
 */
static bool is_in_unknown_module(unsigned long pc)
{
	const struct ksan_image *image;
	bool unknown;

	rcu_read_lock();
	image = ksan_image_at(pc, ksan_generation());
	unknown = image && image->module && image->module != THIS_MODULE && !image->instrumented;
	rcu_read_unlock();
	return unknown;
}

static bool stack_may_be_annotated(const struct ksan_side *side)
{
	const struct ksan_insn_table *table = table_at(side->stack.pc - 1);
	unsigned int depth, i;
	bool cut, exact;

	depth = ksan_stack_depth(&side->stack, &cut);
	if (cut || !table ||
	    (annotations_at(table, side->stack.pc - 1) & KSAN_LIST_ANNOTATED_ACCESS))
		return true;

	for (i = 1; i < depth; i++) {
		unsigned long pc = ksan_stack_frame(&side->stack, i, &exact) - 1;

		if (exact)
			break;
		table = table_at(pc);
		if (table ? annotations_at(table, pc) & KSAN_LIST_ANNOTATED_CALL :
			    is_in_unknown_module(pc))
			return true;
	}
	return false;
}

static bool instruction_may_mislead(const struct ksan_side *side, const struct ksan_access *other)
{
	const unsigned int type = side->access.type;
	struct ksan_insn listed;

	/* An access that disagrees with the table was guessed at before the table was loaded. */
	if (!ksan_insn_find(side->stack.pc, &listed) || listed.end != side->stack.pc ||
	    (listed.marked && !(type & KSAN_ACCESS_MARKED)) ||
	    (listed.size && listed.write != !!(type & KSAN_ACCESS_WRITE)))
		return true;

	/* The compiler may load neighbouring members at once, though the source reads but one. */
	return !(type & KSAN_ACCESS_WRITE) &&
	       (listed.masked ||
		(side->access.size > other->size && !(other->type & KSAN_ACCESS_MARKED)));
}

/* A lockless interface allows a reader beside its writer, but no second writer. */
static bool is_lockless_use(const struct ksan_side *side, const struct ksan_access *other)
{
	const struct ksan_insn_table *table = table_at(side->stack.pc - 1);

	return table && !(side->access.type & other->type & KSAN_ACCESS_WRITE) &&
	       (annotations_at(table, side->stack.pc - 1) & KSAN_LIST_ANNOTATED_LOCKLESS);
}

bool ksan_may_be_annotated(const struct ksan_finding *finding)
{
	bool unsure = false;
	unsigned int i;

	rcu_read_lock_sched();
	for (i = 0; i < 2; i++) {
		const struct ksan_side *side = &finding->sides[i];
		const struct ksan_access *other = &finding->sides[!i].access;

		if (side->access.type & KSAN_ACCESS_UNINSTRUMENTED)
			unsure |= stack_may_be_annotated(side) || is_lockless_use(side, other) ||
				  instruction_may_mislead(side, other);
	}
	rcu_read_unlock_sched();
	return unsure;
}
