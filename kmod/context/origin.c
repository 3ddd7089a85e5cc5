// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>

#include "base/params.h"
#include "base/stats.h"
#include "context/origin.h"
#include "lib/intern.h"

#define FANOUT_BITS	12
#define ORIGIN_WORDS	(sizeof(struct ksan_origin) / sizeof(long))

/* How many chains each stack continues. A lost update or a collision only moves the limit. */
static u16 fanouts[1 << FANOUT_BITS];

const struct ksan_origin *ksan_origin(u32 handle)
{
	const unsigned long *words;

	return ksan_interned(handle, &words) ? (const struct ksan_origin *)words : NULL;
}

u32 ksan_origin_add(enum ksan_origin_kind kind, const struct ksan_stack *stack, u32 previous)
{
	u16 *fanout = &fanouts[hash_long(stack->pc + ((u64)stack->callers << 32), FANOUT_BITS)];
	struct ksan_origin node = { *stack, previous, kind, 1 };
	const unsigned long *words = (const unsigned long *)&node;
	u32 handle;

	if (previous)
		node.depth += ksan_origin(previous)->depth;

	handle = ksan_intern_find(words, ORIGIN_WORDS);
	if (handle)
		return handle;

	/* Past either limit a new chain starts, so a cycle of callbacks adds no more nodes. */
	if (previous && (node.depth > ksan_params.origin_depth ||
			 READ_ONCE(*fanout) >= ksan_params.origin_fanout)) {
		ksan_count(dropped_origins);
		node.previous = 0;
		node.depth = 1;
		handle = ksan_intern_find(words, ORIGIN_WORDS);
		if (handle)
			return handle;
	} else if (previous) {
		WRITE_ONCE(*fanout, *fanout + 1);
	}

	handle = ksan_intern(words, ORIGIN_WORDS, true);
	if (handle)
		ksan_count(origins);
	else
		ksan_count(dropped_origins);
	return handle;
}
