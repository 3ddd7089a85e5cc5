// SPDX-License-Identifier: GPL-2.0
/* Races on a task's stack, which the report must trace to their variables. */

#include "bugs.h"

struct request {
	long padding[96];	/* keeps the member clear of the frames that come and go */
	int status;
	long more[96];
};

static struct request *pending;
static atomic_t turn;

static void answer(struct work_struct *work)
{
	usleep_range(20000, 21000);
	pending->status = 1;	/* shows: frame_has_returned */
}
static DECLARE_WORK(answer_work, answer);

static noinline void ask_and_forget(void)
{
	struct request forgotten;	/* shows: frame_has_returned */

	pending = &forgotten;
	schedule_work(&answer_work);
	forgotten.status = 0;	/* shows: frame_has_returned */
	barrier_data(&forgotten);
}

static noinline void do_something_else(void)
{
	atomic_inc(&turn);
}

static void frame_has_returned(void)
{
	ask_and_forget();
	do_something_else();
	flush_work(&answer_work);
}
BUG_CASE(frame_has_returned, "data-race", "-", LOCKDEP_SILENT);
