// SPDX-License-Identifier: GPL-2.0
/* A member that is reached by its offset. That makes no member of this file private. */

#include <linux/completion.h>

#include "once.h"

static struct firmware_state {
	long version;
	struct completion stopped;
} state = { .stopped = COMPLETION_INITIALIZER(state.stopped) };

static noinline void complete_at(void *base, size_t offset)
{
	complete(base + offset);
}

HANDOVER(member_by_offset, complete_at(&state, offsetof(struct firmware_state, stopped)),
	 wait_for_completion(&state.stopped));
