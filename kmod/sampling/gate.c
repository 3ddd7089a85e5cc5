// SPDX-License-Identifier: GPL-2.0
/* A free slot may still be in the queue, which does its next user no harm. */

#include <linux/llist.h>
#include <linux/sched.h>

#include "base/params.h"
#include "base/stats.h"
#include "lib/id_pool.h"
#include "sampling/gate.h"

struct ksan_gate {
	struct ksan_site_flag __rcu *flag;	/* NULL if the slot is free */
	struct llist_node node;			/* in the queue of gates to close */
	u32 id;
	u32 held_until;				/* in jiffies */
	atomic_t busy_sites;			/* each of which will open it again */
	bool queued;
};

static struct ksan_gate *gates __read_mostly;
static unsigned int gate_mask __read_mostly;
static struct ksan_id_pool ids;
static LLIST_HEAD(closing);

static struct ksan_gate *gate_by_id(u32 id)
{
	struct ksan_gate *gate = &gates[id & gate_mask];

	return id && READ_ONCE(gate->id) == id ? gate : NULL;
}

static void free_gate(struct ksan_gate *gate)
{
	u32 id = gate->id;

	RCU_INIT_POINTER(gate->flag, NULL);
	WRITE_ONCE(gate->id, 0);
	ksan_id_put(&ids, id);
	ksan_add(sites, -1);
}

static u32 add_gate(struct ksan_site_flag *flag)
{
	u32 id = ksan_id_take(&ids), bound;
	struct ksan_gate *gate = &gates[id & gate_mask];

	if (!id)
		return 0;

	ksan_count(sites);
	gate->held_until = jiffies;
	atomic_set(&gate->busy_sites, 0);
	WRITE_ONCE(gate->id, id);
	rcu_assign_pointer(gate->flag, flag);

	bound = ksan_site_flag_bind(flag, id);
	if (bound != id)
		free_gate(gate);
	return bound;
}

u32 ksan_gate_get(struct ksan_site_flag *flag)
{
	return flag ? ksan_site_flag_id(flag) ?: add_gate(flag) : 0;
}

static bool enqueue(struct ksan_gate *gate)
{
	if (xchg(&gate->queued, true))
		return false;

	llist_add(&gate->node, &closing);
	return true;
}

static bool is_held(const struct ksan_gate *gate, u32 at)
{
	return READ_ONCE(gate->held_until) - at <= KSAN_GATE_LONGEST_HOLD;
}

bool ksan_gate_open(u32 id, unsigned int hold)
{
	struct ksan_gate *gate = gate_by_id(id);

	if (!gate)
		return false;

	if (!is_held(gate, jiffies + hold))
		WRITE_ONCE(gate->held_until, jiffies + hold);
	ksan_site_flag_set(&gate->flag, true);
	return atomic_read(&gate->busy_sites) > 0 && !READ_ONCE(gate->queued) && enqueue(gate);
}

bool ksan_gate_add_busy_site(u32 id)
{
	struct ksan_gate *gate = gate_by_id(id);

	if (!gate)
		return false;

	atomic_inc(&gate->busy_sites);
	return enqueue(gate);
}

void ksan_gate_remove_busy_site(u32 id)
{
	struct ksan_gate *gate = gate_by_id(id);

	if (gate)
		atomic_dec(&gate->busy_sites);
}

void ksan_gates_close_due(bool may_close)
{
	struct ksan_gate *gate, *next;

	llist_for_each_entry_safe(gate, next, llist_del_all(&closing), node) {
		if (is_held(gate, jiffies) && READ_ONCE(ksan_enabled)) {
			llist_add(&gate->node, &closing);
			continue;
		}

		/* Pairs with enqueue(). */
		xchg(&gate->queued, false);
		if (may_close && atomic_read(&gate->busy_sites) > 0) {
			ksan_site_flag_set(&gate->flag, false);
			ksan_count(gate_closings);
		}
	}
}

bool ksan_gates_are_queued(void)
{
	return !llist_empty(&closing);
}

void ksan_gates_open_all(void)
{
	unsigned int i;

	for (i = 0; i <= gate_mask; i++) {
		ksan_site_flag_set(&gates[i].flag, true);
		cond_resched();
	}
}

void ksan_gates_free(const struct module *mod)
{
	unsigned int i;

	for (i = 0; i <= gate_mask; i++)
		if (within_module((unsigned long)rcu_access_pointer(gates[i].flag), mod))
			free_gate(&gates[i]);
}

int ksan_gate_init(void)
{
	gates = ksan_memory_table(64, sizeof(*gates), &gate_mask);
	return gates ? ksan_id_pool_init(&ids, gate_mask) : -ENOMEM;
}
