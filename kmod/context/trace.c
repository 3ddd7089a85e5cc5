// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/log2.h>
#include <linux/sizes.h>

#include "base/memory.h"
#include "base/stats.h"
#include "context/current.h"
#include "context/trace.h"
#include "lib/intern.h"

#define SAVED_BLOCKS	16
#define LONGEST_SEARCH	1024	/* for those blocks, among other tasks' events */
#define MAX_TRIES		16
#define NO_ROOM		U32_MAX

/* Only its own level of its own CPU writes a ring, with preemption off. */
struct ring {
	u32 end;
	pid_t pid;	/* of the last event, at the task level */
};

static DEFINE_PER_CPU(struct ring, rings[KSAN_LEVELS]);
static u32 *events __read_mostly;
static unsigned int ring_size __read_mostly;

static struct ksan_stack *blocks __read_mostly;
static unsigned int block_mask __read_mostly;
static atomic_t last_block;

static struct ksan_call_pair *pairs __read_mostly;
static unsigned int pair_mask __read_mostly;

static u32 *event_at(unsigned int cpu, unsigned int level, u32 number)
{
	return &events[(cpu * KSAN_LEVELS + level) * ring_size + (number & (ring_size - 1))];
}

static noinline u32 add_block(u32 *own, unsigned long pc)
{
	u32 index = atomic_fetch_add_unless(&last_block, 1, block_mask) + 1;

	if (index > block_mask) {
		ksan_count(dropped_blocks);
		index = NO_ROOM;
	} else {
		blocks[index].generation = ksan_generation();
		/* Pairs with ksan_trace_block_at(). */
		smp_store_release(&blocks[index].pc, pc);
	}
	return cmpxchg(own, 0, index) ?: index;
}

static void push(struct ring *ring, unsigned int level, u32 event)
{
	WRITE_ONCE(*event_at(smp_processor_id(), level, ring->end), event);
	/* Pairs with ksan_trace_end(). */
	smp_store_release(&ring->end, ring->end + 1);
}

void ksan_trace_block(u32 *own, unsigned long pc)
{
	const u32 index = READ_ONCE(*own) ?: add_block(own, pc);
	const unsigned int level = interrupt_context_level();
	struct ksan_context *context = ksan_context();
	struct ring *ring;

	if (index == NO_ROOM)
		return;

	preempt_disable_notrace();
	ring = this_cpu_ptr(&rings[level]);
	/* The task's mark is repeated now and then, so that a ring always says whose its events are. */
	if (level == KSAN_TASK && (ring->pid != current->pid || !(ring->end % (ring_size / 4)))) {
		ring->pid = current->pid;
		push(ring, level, KSAN_TRACE_TASK | ring->pid);
	}
	push(ring, level, index);

	if (context) {
		if (context->trace.cpu != smp_processor_id())
			context->trace.count = 0;
		context->trace.cpu = smp_processor_id();
		context->trace.count = min(context->trace.count + 1, SAVED_BLOCKS);
	}
	preempt_enable_notrace();
}

/* A task's events count once the mark before them shows that they are its own. */
u32 ksan_trace_save(struct ksan_context *context, bool speculative)
{
	const unsigned int cpu = context->trace.cpu, level = ksan_context_level(context);
	unsigned int own = 0, count = 0, age;
	u32 end, event;

	if (likely(!context->trace.count))
		return 0;

	end = ksan_trace_end(cpu, level);
	for (age = 0; age < LONGEST_SEARCH && own < context->trace.count; age++) {
		event = ksan_trace_event(cpu, level, end, age);
		if (!event)
			break;
		if (!(event & KSAN_TRACE_TASK) && count < context->trace.count)
			context->scratch[count++] = ksan_trace_block_at(event).pc;
		if (level != KSAN_TASK || event == (KSAN_TRACE_TASK | current->pid))
			own = count;
		else if (event & KSAN_TRACE_TASK)
			count = own;
	}

	/* With no mark in sight, the newest events are those of the last task on that CPU. */
	if (!own && cpu == raw_smp_processor_id() && per_cpu(rings[level], cpu).pid == current->pid)
		own = count;
	return own ? ksan_intern(context->scratch, own, speculative) : 0;
}

void ksan_trace_call(unsigned long caller, unsigned long callee)
{
	const u32 generation = ksan_generation();
	/* Kernel code lies within 4 GiB. */
	const u64 key = ((u64)caller << 32 | (u32)callee) ^ (u64)hash_32(generation, 32) << 16;
	unsigned int i;

	for (i = 0; i < MAX_TRIES; i++) {
		struct ksan_call_pair *pair = &pairs[(hash_64(key, 32) + i) & pair_mask];
		u64 found = atomic64_read(&pair->key) ?: atomic64_cmpxchg(&pair->key, 0, key);

		if (found && found != key)
			continue;
		if (!atomic64_read(&pair->count)) {
			WRITE_ONCE(pair->caller, caller);
			WRITE_ONCE(pair->callee, callee);
			WRITE_ONCE(pair->generation, generation);
		}
		atomic64_inc_return_release(&pair->count);
		return;
	}
	ksan_count(dropped_calls);
}

u32 ksan_trace_nr_blocks(void)
{
	return atomic_read(&last_block) + 1;
}

struct ksan_stack ksan_trace_block_at(u32 index)
{
	/* Pairs with add_block(). */
	unsigned long pc = smp_load_acquire(&blocks[index].pc);

	return (struct ksan_stack) { .pc = pc, .generation = blocks[index].generation };
}

u32 ksan_trace_end(unsigned int cpu, unsigned int level)
{
	/* Pairs with push(). */
	return smp_load_acquire(&per_cpu(rings[level], cpu).end);
}

u32 ksan_trace_event(unsigned int cpu, unsigned int level, u32 end, u32 age)
{
	u32 number = end - 1 - age, event = READ_ONCE(*event_at(cpu, level, number));

	/* The event is valid only if the writer has not overtaken it meanwhile. */
	smp_rmb();
	return ksan_trace_end(cpu, level) - number < ring_size ? event : 0;
}

const struct ksan_call_pair *ksan_trace_pair(unsigned int index)
{
	return index <= pair_mask ? &pairs[index] : NULL;
}

int ksan_trace_init(void)
{
	const unsigned int nr_rings = nr_cpu_ids * KSAN_LEVELS;

	ring_size = clamp(rounddown_pow_of_two(SZ_64K / nr_rings + 1), 256UL, 4096UL);
	events = ksan_memory_take(nr_rings * ring_size, sizeof(*events));
	blocks = ksan_memory_table(64, sizeof(*blocks), &block_mask);
	pairs = ksan_memory_table(128, sizeof(*pairs), &pair_mask);
	return events && blocks && pairs ? 0 : -ENOMEM;
}
