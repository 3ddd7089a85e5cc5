// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/mm.h>

#include "arch/arch.h"
#include "locking/graph.h"
#include "base/memory.h"
#include "lib/intern.h"
#include "base/stats.h"

#define WAYS		8
#define SET_BYTES	64
#define MAX_EDGES	64	/* of one node */
#define SLAB_PAGES	8	/* the most that an object in a slab spans */
#define TRIES		4096

struct set {
	struct ksan_node nodes[WAYS];
};

static struct set *sets __read_mostly;
static unsigned int set_mask __read_mostly;

static unsigned long graph_lock;	/* for all but a node's end */
static struct ksan_edge *free_edges;
static u32 last_serial;

bool ksan_graph_trylock(void)
{
	unsigned int i;

	preempt_disable();
	for (i = 0; i < TRIES; i++) {
		if (!test_and_set_bit_lock(0, &graph_lock))
			return true;
		cpu_relax();
	}
	preempt_enable();
	ksan_count(dropped_lock_orders);
	return false;
}

void ksan_graph_unlock(void)
{
	clear_bit_unlock(0, &graph_lock);
	preempt_enable();
}

static struct ksan_node *set_of(unsigned long address)
{
	return sets[(hash_long(address >> PAGE_SHIFT, 32) + address / SET_BYTES) & set_mask].nodes;
}

static struct ksan_node *find(const void *lock)
{
	struct ksan_node *set = set_of((unsigned long)lock), *node;

	for (node = set; lock && node < set + WAYS; node++)
		if (READ_ONCE(node->lock) == (unsigned long)lock)
			return node;
	return NULL;
}

/* So that the free of any object that may hold @lock is looked at. */
static void count_pages(unsigned long first_page, unsigned long lock, int change)
{
	unsigned long page = lock & PAGE_MASK;
	unsigned int i;

	atomic_add(change, ksan_page_count(first_page));
	for (i = 0; i < SLAB_PAGES && page > first_page; i++, page -= PAGE_SIZE)
		atomic_add(change, ksan_page_count(page));
}

static void end_node(struct ksan_node *node, unsigned long lock)
{
	unsigned long first_page = READ_ONCE(node->first_page);

	if (lock && cmpxchg(&node->lock, lock, 0) == lock)
		count_pages(first_page, lock, -1);
}

static void free_edge(struct ksan_edge **link)
{
	struct ksan_edge *edge = *link;

	*link = edge->next;
	edge->next = free_edges;
	free_edges = edge;
}

static bool is_static(unsigned long lock)
{
	return ksan_arch_is_module_address((const void *)lock) ||
	       ksan_in_range(&ksan_kernel_image.range, lock);
}

/* A free slot, else the oldest, but a static lock last. */
static u64 worth(const struct ksan_node *node)
{
	unsigned long lock = READ_ONCE(node->lock);

	return lock ? (u64)is_static(lock) << 32 | node->serial : 0;
}

struct ksan_node *ksan_node_add(const void *address, u32 name, unsigned int how)
{
	const unsigned long lock = (unsigned long)address;
	struct ksan_node *set = set_of(lock), *victim = set, *node;

	ksan_locks_end(lock, 1, NULL, NULL);
	for (node = set; node < set + WAYS; node++)
		if (worth(node) < worth(victim))
			victim = node;
	if (worth(victim))
		ksan_count(dropped_lock_orders);

	end_node(victim, READ_ONCE(victim->lock));
	while (victim->edges)
		free_edge(&victim->edges);

	*victim = (struct ksan_node) {
		.first_page = lock & PAGE_MASK, .serial = ++last_serial, .name = name, .how = how
	};
	if (!is_static(lock) && virt_addr_valid(address))
		victim->first_page = (unsigned long)page_address(virt_to_head_page(address));
	count_pages(victim->first_page, lock, 1);
	/* Pairs with the cmpxchg() in end_node(). */
	smp_store_release(&victim->lock, lock);
	return victim;
}

/* One may go on to name a variable; see KSAN_NAME_SEPARATOR. */
static bool names_differ(u32 a, u32 b)
{
	const char *one = ksan_stored_name(a), *other = ksan_stored_name(b);
	size_t length = strcspn(one, KSAN_NAME_SEPARATOR);

	return a && b &&
	       (length != strcspn(other, KSAN_NAME_SEPARATOR) || memcmp(one, other, length));
}

struct ksan_node *ksan_node_of(const void *lock, u32 name, unsigned int how)
{
	struct ksan_node *node = find(lock);

	if (is_static((unsigned long)lock))
		return node ?: ksan_node_add(lock, name, how);

	/* Not every free leaves a trace, and unseen code may have put a lock of its own there. */
	return node && !names_differ(node->name, name) ? node : NULL;
}

struct ksan_edge *ksan_edge_at(struct ksan_edge **link)
{
	while (*link && (!READ_ONCE((*link)->to->lock) || (*link)->to->serial != (*link)->to_serial))
		free_edge(link);
	return *link;
}

/* Dead nodes keep their edges until their slots are used again, or until this. */
static void reclaim_edges(void)
{
	static unsigned int next;
	struct ksan_node *set = sets[next++ & set_mask].nodes, *node;

	for (node = set; node < set + WAYS; node++)
		while (!READ_ONCE(node->lock) && node->edges)
			free_edge(&node->edges);
}

struct ksan_edge *ksan_edge_add(struct ksan_node *from, struct ksan_node *to)
{
	struct ksan_edge **link = &from->edges, *edge;
	unsigned int count;

	/* The oldest is last. */
	for (count = 1; ksan_edge_at(link) && count < MAX_EDGES; count++)
		link = &(*link)->next;
	if (*link) {
		free_edge(link);
		ksan_count(dropped_lock_orders);
	}

	reclaim_edges();
	edge = free_edges;
	if (!edge) {
		ksan_count(dropped_lock_orders);
		return NULL;
	}

	free_edges = edge->next;
	*edge = (struct ksan_edge) { .next = from->edges, .to = to, .to_serial = to->serial };
	from->edges = edge;
	return edge;
}

bool ksan_lock_is_known(const void *lock)
{
	return is_static((unsigned long)lock) || find(lock);
}

u32 ksan_lock_initialised(const void *lock)
{
	const struct ksan_node *node = find(lock);

	return node ? READ_ONCE(node->initialised) : 0;
}

void ksan_locks_end(unsigned long base, unsigned long size,
		    void (*last_look)(const struct ksan_node *node, void *data), void *data)
{
	unsigned long at = round_down(base, SET_BYTES);

	while (at < base + size) {
		struct ksan_node *set = set_of(at), *node;

		if (!ksan_objects_near(at)) {
			at = (at & PAGE_MASK) + PAGE_SIZE;
			continue;
		}
		for (node = set; node < set + WAYS; node++) {
			unsigned long lock = READ_ONCE(node->lock);

			if (lock - base >= size)
				continue;
			if (last_look)
				last_look(node, data);
			end_node(node, lock);
		}
		at += SET_BYTES;
	}
}

void ksan_locks_end_module(const struct module *mod)
{
	struct ksan_node *node;

	for (node = sets[0].nodes; node < sets[set_mask + 1].nodes; node++) {
		unsigned long lock = READ_ONCE(node->lock);

		if (!mod || within_module(lock, mod))
			end_node(node, lock);
	}
}

void ksan_locks_end_all(void)
{
	ksan_locks_end_module(NULL);
}

int ksan_graph_init(void)
{
	unsigned int edge_mask, i;
	struct ksan_edge *edges;

	sets = ksan_memory_table(32, sizeof(*sets), &set_mask);
	edges = ksan_memory_table(32, sizeof(*edges), &edge_mask);
	if (!sets || !edges)
		return -ENOMEM;

	for (i = 0; i < edge_mask; i++)
		edges[i].next = &edges[i + 1];
	free_edges = edges;
	return 0;
}
