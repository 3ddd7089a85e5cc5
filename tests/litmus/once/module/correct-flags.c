// SPDX-License-Identifier: GPL-2.0
/*
 * A plain store with a flag store right behind it, which is a race if the flag
 * alone has to release it. Here something else does. No step comes between the two.
 */

#include <linux/completion.h>
#include <linux/rcupdate.h>
#include <linux/spinlock.h>

#include "once.h"

static int flag, hint;

static void clear_flags(void)
{
	WRITE_ONCE(flag, 0);
	WRITE_ONCE(hint, 0);
}

/* Follows a giver, and adds a taker that waits as given and then writes. */
#define FLAGGED(id, take, ...)			\
	static void id##_taker(void)		\
	{					\
		take;				\
		update(id##_data);		\
	}					\
	CORRECT(id, id##_giver, id##_taker, .setup = clear_flags, __VA_ARGS__)

static void acquire_flag(void)
{
	/* Pairs with each giver's barrier or release. */
	sleep_until(smp_load_acquire(&flag));
}

static int store_then_release_data __used;

static void store_then_release_giver(void)
{
	store_then_release_data = 1;
	/* Pairs with acquire_flag(). */
	smp_store_release(&flag, 1);
	step();
}

FLAGGED(store_then_release, acquire_flag());

static int store_then_wmb_data __used;

static void store_then_wmb_giver(void)
{
	store_then_wmb_data = 1;
	/* Pairs with acquire_flag(). */
	smp_wmb();
	WRITE_ONCE(flag, 1);
	step();
}

FLAGGED(store_then_wmb, acquire_flag());

static int store_then_dma_wmb_data __used;

static void store_then_dma_wmb_giver(void)
{
	store_then_dma_wmb_data = 1;
	/* Pairs with acquire_flag(). */
	dma_wmb();
	WRITE_ONCE(flag, 1);
	step();
}

FLAGGED(store_then_dma_wmb, acquire_flag());

static int hint_then_release_data __used;

static void hint_then_release_giver(void)
{
	hint_then_release_data = 1;
	WRITE_ONCE(hint, 1);
	/* Pairs with acquire_flag(). */
	smp_store_release(&flag, 1);
	step();
}

FLAGGED(hint_then_release, acquire_flag());

static int store_then_xchg_data __used;

static void store_then_xchg_giver(void)
{
	store_then_xchg_data = 1;
	xchg(&flag, 1);
	step();
}

FLAGGED(store_then_xchg, acquire_flag());

static DEFINE_SPINLOCK(flag_lock);
static int flag_under_lock_data __used;

static void flag_under_lock_giver(void)
{
	spin_lock(&flag_lock);
	flag_under_lock_data = 1;
	WRITE_ONCE(flag, 1);
	spin_unlock(&flag_lock);
	step();
}

static void see_flag_then_lock(void)
{
	sleep_until(READ_ONCE(flag));
	spin_lock(&flag_lock);
	spin_unlock(&flag_lock);
}

FLAGGED(flag_under_lock, see_flag_then_lock());

static DECLARE_COMPLETION(flag_done);
static int flag_then_complete_data __used;

static void flag_then_complete_giver(void)
{
	flag_then_complete_data = 1;
	WRITE_ONCE(flag, 1);
	complete(&flag_done);
	step();
}

FLAGGED(flag_then_complete, wait_for_completion(&flag_done));

static int flag_with_preempt_off_data __used;

static void flag_with_preempt_off_giver(void)
{
	preempt_disable();
	flag_with_preempt_off_data = 1;
	WRITE_ONCE(flag, 1);
	preempt_enable();
	step();
}

/* The flag can only be seen after a context switch. */
FLAGGED(flag_with_preempt_off, sleep_until(READ_ONCE(flag)), .one_cpu = true);

struct node {
	int value;
	struct node __rcu *next;
};

static struct node head_node, tail_node;
static struct node __rcu *list;

static void empty_list(void)
{
	RCU_INIT_POINTER(list, NULL);
}

static void link_then_publish(void)
{
	tail_node.value = 1;
	RCU_INIT_POINTER(head_node.next, &tail_node);
	rcu_assign_pointer(list, &head_node);
	step();
}

static void walk_list(void)
{
	sleep_until(rcu_access_pointer(list));
	rcu_read_lock();
	load(rcu_dereference(rcu_dereference(list)->next)->value);
	rcu_read_unlock();
}

CORRECT(linked_before_publishing, link_then_publish, walk_list, .setup = empty_list);

struct stacked {
	long next;
};

static atomic_long_t stack_top;

/* The old value of the exchange lies in the object that it publishes. */
static void push(void)
{
	struct stacked *node = kzalloc(sizeof(*node), GFP_SURE);

	while (!atomic_long_try_cmpxchg(&stack_top, &node->next, (long)node))
		;
	step();
}

static void pop_and_free(void)
{
	kfree((void *)atomic_long_xchg(&stack_top, 0));
	step();
}

CORRECT(old_value_in_object, push, pop_and_free, .order = IN_TURN);

static u32 capabilities[2] __aligned(sizeof(long));

static void clear_capabilities(void)
{
	WRITE_ONCE(capabilities[1], 0);
}

static bool has_capability(void)
{
	/* Pairs with the test_and_set_bit(). */
	return smp_load_acquire(&capabilities[1]);
}

HANDOVER(bit_in_narrow_word, test_and_set_bit(33, (unsigned long *)capabilities),
	 sleep_until(has_capability()), .setup = clear_capabilities);
