// SPDX-License-Identifier: GPL-2.0
/*
 * task_struct has no room for a context, so a hash table maps tasks to theirs.
 * Interrupts have a fixed context for each CPU and level.
 */

#include <linux/hash.h>
#include <linux/mutex.h>
#include <linux/sched/task_stack.h>
#include <linux/uaccess.h>

#include "base/memory.h"
#include "base/stats.h"
#include "context/current.h"
#include "context/pool.h"
#include "lib/tracepoint.h"

#define MAX_TRIES		32
#define INTERRUPT_LEVELS (KSAN_LEVELS - 1)

/* A slot is filled by its own task, and emptied when its task_struct is about to be freed. */
struct task_slot {
	struct task_struct *task;
	struct ksan_context *context;
	bool missed;		/* the task has run instrumented code with no context */
	unsigned int regions;	/* the annotated regions that it has open meanwhile */
};

static struct task_slot *slots __read_mostly;
static unsigned int slot_mask __read_mostly;
static unsigned long *in_use __read_mostly;		/* a bit for each slot that has a context */
static unsigned int longest_search __read_mostly;	/* keeps a search that fails short */
static struct ksan_context *interrupts __read_mostly;

/* A task that started before this may have found no slot, so what it missed is unknown. */
static u64 overflowed_at;

/* Of the first @count slots that @task hashes to, the one that holds @wanted. */
static struct task_slot *find_slot(const struct task_struct *task,
				   const struct task_struct *wanted, unsigned int count)
{
	unsigned int start = hash_ptr(task, 32), i;

	for (i = 0; i < count; i++) {
		struct task_slot *slot = &slots[(start + i) & slot_mask];

		if (READ_ONCE(slot->task) == wanted)
			return slot;
	}
	return NULL;
}

static struct task_slot *note_search(struct task_slot *slot)
{
	unsigned int length = ((slot - slots - hash_ptr(current, 32)) & slot_mask) + 1;
	unsigned int longest = READ_ONCE(longest_search);

	while (longest < length && !try_cmpxchg(&longest_search, &longest, length))
		;
	return slot;
}

static struct task_slot *own_slot(void)
{
	struct task_slot *slot = find_slot(current, current, MAX_TRIES);
	u64 before;

	if (slot)
		return slot;
	if (current->start_time < READ_ONCE(overflowed_at))
		return NULL;

	do {
		slot = find_slot(current, NULL, MAX_TRIES);
	} while (slot && cmpxchg(&slot->task, NULL, current));
	if (slot)
		return note_search(slot);

	do {
		before = READ_ONCE(overflowed_at);
	} while (cmpxchg64(&overflowed_at, before, max(before, current->start_time + 1)) != before);
	return NULL;
}

void ksan_context_note_region(int change)
{
	struct task_slot *slot = own_slot();

	if (slot && (slot->regions || change > 0))
		slot->regions += change;
}

static struct ksan_context *task_context(void)
{
	struct task_slot *slot = own_slot();
	struct ksan_context *context;

	if (!slot || slot->context)
		return slot ? slot->context : NULL;

	context = slot->regions ? NULL : ksan_pool_take();
	if (!context) {
		slot->missed = true;
		return NULL;
	}

	context->missed_entries = slot->missed;
	context->stack_base = (unsigned long)task_stack_page(current);
	WRITE_ONCE(context->task, current);
	WRITE_ONCE(slot->context, context);
	set_bit(slot - slots, in_use);
	ksan_count(watched_tasks);
	ksan_add(memory_task_bytes, sizeof(*context));
	return context;
}

struct ksan_context *ksan_task_context_if_any(void)
{
	struct task_slot *slot = find_slot(current, current, READ_ONCE(longest_search));

	return slot ? slot->context : NULL;
}

static struct ksan_context *interrupt_context(unsigned int cpu, enum ksan_level level)
{
	return &interrupts[cpu * INTERRUPT_LEVELS + level - 1];
}

struct ksan_context *ksan_context_of(unsigned int count)
{
	enum ksan_level level = ksan_level_of(count);
	struct ksan_context *context;

	if (level == KSAN_TASK) {
		context = task_context();
		ksan_pool_top_up();
		if (!context) {
			ksan_count(dropped_contexts);
			return NULL;
		}
	} else {
		context = interrupt_context(smp_processor_id(), level);
		context->task = current;
		context->level_bits = count & KSAN_LEVEL_MASK;
	}
	this_cpu_write(ksan_cached_context, context);
	return context;
}

static void task_freed(void *data, struct task_struct *task)
{
	struct task_slot *slot = find_slot(task, task, READ_ONCE(longest_search));
	struct ksan_context *context;

	if (!slot)
		return;

	clear_bit(slot - slots, in_use);
	context = xchg(&slot->context, NULL);
	slot->missed = false;
	slot->regions = 0;
	/* Pairs with the cmpxchg() in own_slot(). */
	smp_store_release(&slot->task, NULL);
	if (!context)
		return;

	WRITE_ONCE(context->task, KSAN_NO_TASK);
	ksan_add(watched_tasks, -1);
	ksan_pool_retire(context);
}

void ksan_contexts_lock(void)
{
	mutex_lock(&ksan_pool_mutex);
}

void ksan_contexts_unlock(void)
{
	mutex_unlock(&ksan_pool_mutex);
}

/* Nothing holds a reference to the task, so what is read counts only if it is still there after. */
bool ksan_context_describe(const struct ksan_context *context, struct ksan_thread *thread)
{
	const struct task_struct *task = READ_ONCE(context->task);
	u32 cpu;

	*thread = (struct ksan_thread) { .level = ksan_context_level(context) };
	if (thread->level != KSAN_TASK) {
		thread->cpu = (context - interrupts) / INTERRUPT_LEVELS;
		return true;
	}

	if (task == KSAN_NO_TASK ||
	    copy_from_kernel_nofault(thread->comm, task->comm, sizeof(thread->comm)) ||
	    get_kernel_nofault(thread->pid, &task->pid) ||
	    get_kernel_nofault(cpu, &task->thread_info.cpu))
		return false;

	thread->cpu = cpu;
	/* Pairs with the llist_add() in ksan_pool_retire(). */
	smp_rmb();
	return READ_ONCE(context->task) == task;
}

/* The first context in use whose number is *@number or more. */
static const struct ksan_context *next_context(loff_t *number)
{
	const loff_t nr_interrupts = nr_cpu_ids * INTERRUPT_LEVELS;
	const struct ksan_context *context;
	unsigned long index;

	for (; *number < nr_interrupts; ++*number)
		if (READ_ONCE(interrupts[*number].task) != KSAN_NO_TASK)
			return &interrupts[*number];
	index = *number - nr_interrupts;
	for_each_set_bit_from(index, in_use, slot_mask + 1UL) {
		*number = nr_interrupts + index;
		context = READ_ONCE(slots[index].context);
		if (context)
			return context;
	}
	return NULL;
}

const struct ksan_context *ksan_context_next(loff_t *number, struct ksan_thread *thread)
{
	const struct ksan_context *context;

	lockdep_assert_held(&ksan_pool_mutex);

	while ((context = next_context(number)) && !ksan_context_describe(context, thread))
		++*number;
	return context;
}

bool ksan_contexts_find(ksan_context_test *test, void *data)
{
	const struct ksan_context *context;
	loff_t number;

	for (number = 0; (context = next_context(&number)); number++)
		if (test(context, data))
			return true;
	return false;
}

bool ksan_contexts_find_interrupted(const struct ksan_context *context, ksan_context_test *test,
				    void *data)
{
	enum ksan_level level = ksan_context_level(context);

	while (context && !test(context, data)) {
		if (level-- == KSAN_TASK)
			return false;
		context = level == KSAN_TASK ? ksan_task_context_if_any() :
					       interrupt_context(smp_processor_id(), level);
	}
	return context;
}

static struct ksan_tracepoint task_probe = { "sched_process_free", task_freed };

int ksan_context_init(void)
{
	const unsigned int fixed = nr_cpu_ids * INTERRUPT_LEVELS + 1;
	unsigned int i;

	slots = ksan_memory_table(32, sizeof(*slots), &slot_mask);
	interrupts = ksan_memory_take(fixed, sizeof(*interrupts));
	in_use = ksan_memory_take(BITS_TO_LONGS(slot_mask + 1), sizeof(*in_use));
	if (!slots || !interrupts || !in_use)
		return -ENOMEM;

	for (i = 0; i < fixed; i++)
		ksan_context_reset(&interrupts[i]);
	ksan_dummy_context = &interrupts[fixed - 1];
	for_each_possible_cpu(i)
		per_cpu(ksan_cached_context, i) = ksan_dummy_context;

	return ksan_tracepoints_attach(&task_probe, 1);
}

void ksan_context_exit(void)
{
	unsigned int i;

	ksan_tracepoints_detach(&task_probe, 1);
	for (i = 0; i <= slot_mask; i++)
		if (slots[i].context)
			ksan_pool_retire(slots[i].context);
}
