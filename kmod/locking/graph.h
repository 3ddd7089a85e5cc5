/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The graph of lock orders. Its nodes are the locks whose whole life ksan sees: static ones,
 * and those that instrumented code initialises. A node stands for one lock, not for a class,
 * and goes when the lock's memory does. The graph is lossy, and safe in any context.
 */
#ifndef _KSAN_LOCKING_GRAPH_H
#define _KSAN_LOCKING_GRAPH_H

#include "report/finding.h"

/* How a lock was taken: inside a softirq or hard IRQ, or outside with that level enabled. */
enum ksan_usage { KSAN_IN_IRQ, KSAN_IRQ_ENABLED, KSAN_USAGES };
#define KSAN_IRQ_LEVELS 2

/**
 * struct ksan_lock_usage - one way in which a lock was taken
 * @side: the handle of a struct ksan_side with no address and no thread, or 0
 * @epoch: its class epoch; see ksan_lock_classes_changed()
 * @thread: the side's thread
 */
struct ksan_lock_usage {
	u32 side;
	u32 epoch;
	struct ksan_thread thread;
};

/**
 * struct ksan_lock_node - one lock
 * @lock: its address, or 0 if the slot is free; cleared without the graph's lock
 * @first_page: the first page in which an object that holds the lock may start
 * @serial: tells it from other users of the slot
 * @name: its interned name
 * @initialised: the handle of the struct ksan_stack that initialised it, or 0
 * @usages: for softirqs and hard interrupts
 * @lock_flags: its KSAN_LOCK_*
 * @edges: to the locks that were waited for while it was held, newest first
 * @visit: the last search that reached it; the rest is for that search
 * @next: in the search's queue
 * @parent: the node from which it was reached
 * @via: and by which edge
 * @outer_locks: those of all the edges on the way
 */
struct ksan_lock_node {
	unsigned long lock;
	unsigned long first_page;
	u32 serial;
	u32 name;
	u32 initialised;
	struct ksan_lock_usage usages[KSAN_IRQ_LEVELS][KSAN_USAGES];
	u16 lock_flags;
	struct ksan_lock_edge *edges;

	u32 visit;
	struct ksan_lock_node *next, *parent;
	const struct ksan_lock_edge *via;
	struct ksan_lockset outer_locks;
};

/**
 * struct ksan_lock_edge - one lock was waited for while another was held
 * @next: in the list of the lock that was held
 * @to: the lock that was waited for
 * @to_serial: its serial, which differs once that lock is gone
 * @epoch: the class epoch in which it was last seen
 * @from_shared: the first was held for reading
 * @to_shared: the second was wanted for reading
 * @unproven: the first may have been released by uninstrumented code, or changed its class
 * @closes_cycle: a search has found a cycle through this edge
 * @outer_locks: the other locks that were held
 * @side: as a report shows it
 */
struct ksan_lock_edge {
	struct ksan_lock_edge *next;
	struct ksan_lock_node *to;
	u32 to_serial;
	u32 epoch;
	bool from_shared, to_shared;
	bool unproven;
	bool closes_cycle;
	struct ksan_lockset outer_locks;
	struct ksan_side side;
};

/* Takes the graph's lock, which the next four functions need. False if it stays busy. */
bool ksan_graph_trylock(void);
void ksan_graph_unlock(void);

/* Returns the node of @lock, adding one for a static lock; NULL if the lock is not known. */
struct ksan_lock_node *ksan_graph_node(const void *lock, u32 name, unsigned int lock_flags);

/* Adds a node, in place of any that had that address. */
struct ksan_lock_node *ksan_graph_add_node(const void *lock, u32 name, unsigned int lock_flags);

/* Returns the first edge from *@link on that leads to a live node, and frees those before it. */
struct ksan_lock_edge *ksan_graph_live_edge(struct ksan_lock_edge **link);

/* Returns NULL if there is no room. */
struct ksan_lock_edge *ksan_graph_add_edge(struct ksan_lock_node *from, struct ksan_lock_node *to);

/* Forgets the orders in which @lock has been taken, and keeps its node. False if the graph is busy. */
bool ksan_graph_renew(const void *lock);

/* Whether @lock is static or has a node. */
bool ksan_lock_is_known(const void *lock);

/* Returns the handle of the stack that initialised @lock, or 0. */
u32 ksan_lock_initialised(const void *lock);

/**
 * ksan_graph_forget() - remove the locks in some memory
 * @base: its address
 * @size: its size
 * @visit: called for each before it is removed; may be NULL
 * @data: passed to @visit
 */
void ksan_graph_forget(unsigned long base, unsigned long size,
		       void (*visit)(const struct ksan_lock_node *node, void *data), void *data);

/**
 * ksan_graph_forget_module() - remove a module's static locks, which is slow
 * @mod: the module
 */
void ksan_graph_forget_module(const struct module *mod);

/**
 * ksan_graph_forget_all() - remove all locks, for when frees are no longer followed
 */
void ksan_graph_forget_all(void);

int ksan_graph_init(void);

#endif
