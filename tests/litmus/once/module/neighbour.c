// SPDX-License-Identifier: GPL-2.0
/* Another file of the same driver: instrumented, but compiled apart from its callers. */

#include "chip.c"
#include "neighbour.h"

static DEFINE_MUTEX(neighbour_mutex);

void neighbour_lock(void)
{
	mutex_lock(&neighbour_mutex);
}

void neighbour_unlock(void)
{
	mutex_unlock(&neighbour_mutex);
}

void neighbour_mutex_lock(struct mutex *mutex)
{
	mutex_lock(mutex);
}

void neighbour_mutex_unlock(struct mutex *mutex)
{
	mutex_unlock(mutex);
}

void neighbour_finish(struct chip *chip)
{
	complete(&chip->done);
}

/* correct-views.c has the same definition. */
struct twice {
	int command;
	struct completion done;
};

void neighbour_reply(struct twice *request)
{
	complete(&request->done);
}
