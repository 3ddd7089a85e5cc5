// SPDX-License-Identifier: GPL-2.0
/* Structs that reach unseen code through a descriptor, with no call that takes their address. */

#include <linux/clk-provider.h>
#include <linux/completion.h>

#include "once.h"
#include "unwatched.h"

static struct {
	struct completion done;
} initialised = { COMPLETION_INITIALIZER(initialised.done) };

static struct core_transfer initialised_transfer = { .context = &initialised };

HANDOVER(cookie_in_initialiser, core_finish_transfer(&initialised_transfer),
	 wait_for_completion(&initialised.done));

static struct {
	long id;
	struct {
		struct completion done;
	} request;
} outer = { .request.done = COMPLETION_INITIALIZER(outer.request.done) };

static struct core_transfer inner_transfer;

static void describe_inner(void)
{
	inner_transfer.context = &outer.request;
}

HANDOVER(cookie_is_inner_struct, core_finish_transfer(&inner_transfer),
	 wait_for_completion(&outer.request.done), .setup = describe_inner);

static struct returned {
	struct completion done;
} *returned __used;

static void make_returned(void)
{
	returned = kmalloc(sizeof(*returned), GFP_SURE);
	init_completion(&returned->done);
}

static void free_returned(void)
{
	kfree(returned);
}

static void *get_returned(void)
{
	return returned;
}

static const struct core_transfer returned_transfer = { .get_context = get_returned };

HANDOVER(cookie_is_returned, core_finish_transfer(&returned_transfer),
	 wait_for_completion(&returned->done), .setup = make_returned, .teardown = free_returned);

#define MAILBOX(id, member, type)							\
	static struct id {								\
		u32 command;								\
		atomic_t status;							\
	} *id##_box __used;								\
	static struct core_transfer id##_transfer;					\
	static void make_##id(void)							\
	{										\
		id##_box = kzalloc(sizeof(*id##_box), GFP_SURE);			\
		id##_transfer.member = (type)id##_box;					\
	}										\
	static void free_##id(void)							\
	{										\
		kfree(id##_box);							\
	}										\
	HANDOVER(id, core_finish_transfer(&id##_transfer),				\
		 sleep_until(atomic_read_acquire(&id##_box->status)), .setup = make_##id,	\
		 .teardown = free_##id)

MAILBOX(buffer_in_descriptor, buffer, void *);
MAILBOX(bytes_in_descriptor, bytes, u8 *);

static struct {
	long id;
	spinlock_t lock;
	struct clk_gate gate;
} clock = { .lock = __SPIN_LOCK_UNLOCKED(clock.lock), .gate.lock = &clock.lock };

static noinline spinlock_t *lock_of(const struct clk_gate *gate)
{
	return gate->lock;
}

SECTIONS(lock_named_in_own_initialiser, spin_lock(&clock.lock), spin_unlock(&clock.lock),
	 spin_lock(lock_of(&clock.gate)), spin_unlock(lock_of(&clock.gate)));
