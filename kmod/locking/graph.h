/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Locks whose whole life ksan sees: static ones, and those that watched code
 * initialises. A node stands for one lock, not for a class, and goes when the
 * lock's memory does. The table is lossy, and safe in any context.
 */
#ifndef _KSAN_LOCKGRAPH_H
#define _KSAN_LOCKGRAPH_H

#include "report/finding.h"

/* Which interrupts a lock was taken in, and which it left enabled. */
enum ksan_usage { KSAN_IN_IRQ, KSAN_IRQ_ENABLED, KSAN_USAGES };
#define KSAN_IRQ_LEVELS 2

struct ksan_node {
	unsigned long lock;		/* 0 if the slot is free; cleared with no lock held */
	unsigned long first_page;	/* where an object that holds it may start */
	u32 serial;			/* of the slot's present user */
	u32 name;			/* these three are in the store */
	u32 initialised;
	u32 usages[KSAN_IRQ_LEVELS][KSAN_USAGES];
	u16 how;
	struct ksan_edge *edges;

	/* For one search. */
	u32 visit;
	struct ksan_node *next, *parent;
	const struct ksan_edge *via;
	struct ksan_lockset gates;
};

/* A lock was waited for while its node's was held. */
struct ksan_edge {
	struct ksan_edge *next;
	struct ksan_node *to;
	u32 to_serial;
	bool from_shared, to_shared;
	bool closes_cycle;
	struct ksan_lockset gates;	/* the other locks that were held */
	struct ksan_side side;
};

/* Returns false rather than wait for long. */
bool ksan_graph_trylock(void);
void ksan_graph_unlock(void);

/* The next four need that lock. This one gives NULL for a lock that is not known. */
struct ksan_node *ksan_node_of(const void *lock, u32 name, unsigned int how);

/* Replaces whatever node had that address. */
struct ksan_node *ksan_node_add(const void *lock, u32 name, unsigned int how);

/* The first edge at *@link or after it that leads to a live node. Those before it are freed. */
struct ksan_edge *ksan_edge_at(struct ksan_edge **link);

/* NULL if there is no room. */
struct ksan_edge *ksan_edge_add(struct ksan_node *from, struct ksan_node *to);

bool ksan_lock_is_known(const void *lock);

/* The handle of the stack that initialised @lock, or 0. */
u32 ksan_lock_initialised(const void *lock);

/* Ends the locks in this range. @last_look, which may be NULL, is called for each first. */
void ksan_locks_end(unsigned long base, unsigned long size,
		    void (*last_look)(const struct ksan_node *node, void *data), void *data);

/* These two are slow. Ending all is for when frees are no longer followed. */
void ksan_locks_end_module(const struct module *mod);
void ksan_locks_end_all(void);

int ksan_graph_init(void);

#endif
