// SPDX-License-Identifier: GPL-2.0
/* Structs that reach unseen code through a descriptor, with no call that takes their address. */

#include <linux/clk-provider.h>
#include <linux/completion.h>
#include <linux/kthread.h>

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

static struct {
	struct core_header header;
	atomic_t status;
} message = { { sizeof(message) } };

static void clear_message(void)
{
	atomic_set(&message.status, 0);
}

HANDOVER(status_behind_header, core_answer(&message.header),
	 sleep_until(atomic_read_acquire(&message.status)), .setup = clear_message);

#define ANSWERED(id, ask)							\
	static struct id {							\
		u32 command;							\
		atomic_t status;						\
	} *id[1] __used;							\
	static void make_##id(void)						\
	{									\
		*id = kzalloc(sizeof(**id), GFP_SURE);				\
	}									\
	static void free_##id(void)						\
	{									\
		kfree(*id);							\
	}									\
	HANDOVER(id, ask, sleep_until(atomic_read_acquire(&(*id)->status)),	\
		 .setup = make_##id, .teardown = free_##id)

static void *control_block[1];

ANSWERED(variadic_buffer, core_answer_any(1, *variadic_buffer));
ANSWERED(batch_of_buffers, core_answer_all((void **)batch_of_buffers));
ANSWERED(copied_pointer, core_answer_all(memcpy(control_block, copied_pointer, sizeof(void *))));
ANSWERED(buffer_in_descriptor,
	 core_finish_transfer(&(struct core_transfer) { .buffer = *buffer_in_descriptor }));
ANSWERED(bytes_in_descriptor,
	 core_finish_transfer(&(struct core_transfer) { .bytes = (u8 *)*bytes_in_descriptor }));
ANSWERED(argument_of_core_thread, kthread_run(core_answer_in_thread, *argument_of_core_thread, "once/core"));

struct trailer {
	atomic_t status;
};

static u8 received[8] __aligned(4);

static void clear_received(void)
{
	memset(received, 0, sizeof(received));
}

static void await_trailer(void)
{
	struct trailer *trailer = (struct trailer *)(received + 4);

	sleep_until(atomic_read_acquire(&trailer->status));
}

HANDOVER(struct_over_bytes, core_finish_transfer(&(struct core_transfer) { .bytes = received }),
	 await_trailer(), .setup = clear_received);

static struct {
	u32 command;
	atomic_t status;
} reply;

static const struct core_transfer query = { .bytes = (u8 *)&reply };

static void clear_reply(void)
{
	atomic_set(&reply.status, 0);
}

HANDOVER(bytes_in_initialiser, core_finish_transfer(&query), sleep_until(atomic_read_acquire(&reply.status)),
	 .setup = clear_reply);

static struct at_macro_offset {
	long id;
	struct completion done;
} at_macro_offset = { .done = COMPLETION_INITIALIZER(at_macro_offset.done) };

HANDOVER(offset_in_macro, core_complete_at(&at_macro_offset, CORE_OFFSET(struct at_macro_offset, done)),
	 wait_for_completion(&at_macro_offset.done));

struct lent_block {
	u32 command;
	atomic_t status;
};

static noinline void await_block(void *memory)
{
	struct lent_block *block = memory;

	sleep_until(atomic_read_acquire(&block->status));
}

static u32 block_memory[2];

static void clear_block(void)
{
	memset(block_memory, 0, sizeof(block_memory));
}

HANDOVER(buffer_as_parameter, core_finish_transfer(&(struct core_transfer) { .buffer = block_memory }),
	 await_block(block_memory), .setup = clear_block);

static struct at_offset {
	long id;
	struct completion done;
} at_offset = { .done = COMPLETION_INITIALIZER(at_offset.done) };

HANDOVER(offset_known_to_core, core_complete_at(&at_offset, offsetof(struct at_offset, done)),
	 wait_for_completion(&at_offset.done));

static struct {
	u8 command[4];
	atomic_t status;
} new_format;

static struct {
	u16 command[2];
	u32 status;
} old_format;

static bool is_new_format __used = true;

static void finish_either_format(void)
{
	void *buffer = &old_format;

	if (is_new_format)
		buffer = &new_format;
	core_finish_transfer(&(struct core_transfer) { .buffer = buffer });
}

static void clear_new_format(void)
{
	atomic_set(&new_format.status, 0);
}

HANDOVER(buffer_is_one_of_two, finish_either_format(),
	 sleep_until(atomic_read_acquire(&new_format.status)), .setup = clear_new_format);
