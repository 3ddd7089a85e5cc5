// SPDX-License-Identifier: GPL-2.0

#include "context/image.h"
#include "locking/exempt.h"

/* The first module generation after that of the last exemption. */
static u32 unaffected_from[KSAN_EXEMPTIONS];

void ksan_lock_exempted(enum ksan_exemption exemption)
{
	WRITE_ONCE(unaffected_from[exemption], ksan_generation() + 1);
	WRITE_ONCE(unaffected_from[KSAN_FROM_ORDER], ksan_generation() + 1);
}

bool ksan_may_be_exempt(enum ksan_exemption exemption, const struct ksan_stack *stack)
{
	const u32 unaffected = READ_ONCE(unaffected_from[exemption]);
	const struct ksan_image *image;
	bool exempt;

	if (!unaffected)
		return false;

	rcu_read_lock();
	image = ksan_image_at(stack->pc, stack->generation);
	exempt = !image || image->first_generation < unaffected;
	rcu_read_unlock();
	return exempt;
}
