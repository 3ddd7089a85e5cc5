// SPDX-License-Identifier: GPL-2.0

#include <linux/mm.h>

#include "base/stats.h"
#include "context/storage.h"
#include "lib/intern.h"
#include "lib/table.h"
#include "lib/trylock.h"
#include "locking/exempt.h"
#include "locking/graph.h"

#define SET_BYTES	64	/* of memory, whose locks share a set */
#define MAX_EDGES	64	/* of one node */
#define SLAB_PAGES	8	/* the most that an object in a slab spans */
#define SPINS		4096

struct set {
	struct ksan_lock_node ways[8];
};

static KSAN_TABLE(struct set) nodes __read_mostly;

static unsigned long graph_lock;	/* held for every change but removing a node */
static struct ksan_lock_edge *free_edges;
static u32 last_serial;

bool ksan_graph_trylock(void)
{
	if (ksan_trylock(&graph_lock, SPINS))
		return true;

	ksan_count(dropped_lock_orders);
	return false;
}

void ksan_graph_unlock(void)
{
	ksan_unlock(&graph_lock);
}

static struct set *set_of(unsigned long address)
{
	return ksan_table_set(&nodes, ksan_near_index(address / SET_BYTES, 0));
}

static struct ksan_lock_node *find(const void *address)
{
	const unsigned long lock = (unsigned long)address;

	return lock ? ksan_set_find(node, set_of(lock), READ_ONCE(node->lock) == lock) : NULL;
}

/* Counts @lock in each page where an object that holds it may start, so that its free is seen. */
static void count_pages(unsigned long first_page, unsigned long lock, int change)
{
	unsigned long page = lock & PAGE_MASK;
	unsigned int i;

	atomic_add(change, ksan_page_count(first_page));
	for (i = 0; i < SLAB_PAGES && page > first_page; i++, page -= PAGE_SIZE)
		atomic_add(change, ksan_page_count(page));
}

static void remove_node(struct ksan_lock_node *node, unsigned long lock)
{
	unsigned long first_page = READ_ONCE(node->first_page);

	if (lock && cmpxchg(&node->lock, lock, 0) == lock)
		count_pages(first_page, lock, -1);
}

static void free_edge(struct ksan_lock_edge **link)
{
	struct ksan_lock_edge *edge = *link;

	*link = edge->next;
	edge->next = free_edges;
	free_edges = edge;
}

/* A free way goes first, then the oldest lock that is not static, then the oldest static one. */
static u64 worth(const struct ksan_lock_node *node)
{
	unsigned long lock = READ_ONCE(node->lock);

	return lock ? (u64)ksan_is_static(lock) << 32 | node->serial : 0;
}

struct ksan_lock_node *ksan_graph_add_node(const void *address, u32 name, unsigned int lock_flags)
{
	const unsigned long lock = (unsigned long)address;
	struct ksan_lock_node *victim;

	ksan_graph_forget(lock, 1, NULL, NULL);
	victim = ksan_set_victim(node, set_of(lock), worth(node));
	if (worth(victim))
		ksan_count(dropped_lock_orders);
	/* A static lock gets a new node when it is next taken, which will not know of its exemption. */
	if (ksan_is_static(READ_ONCE(victim->lock)) && (victim->lock_flags & KSAN_LOCK_NESTED))
		ksan_lock_exempted(KSAN_FROM_ORDER);

	remove_node(victim, READ_ONCE(victim->lock));
	while (victim->edges)
		free_edge(&victim->edges);

	*victim = (struct ksan_lock_node) {
		.first_page = lock & PAGE_MASK,
		.serial = ++last_serial,
		.name = name,
		.lock_flags = lock_flags,
	};
	if (!ksan_is_static(lock) && virt_addr_valid(address))
		victim->first_page = (unsigned long)page_address(virt_to_head_page(address));
	count_pages(victim->first_page, lock, 1);
	/* Pairs with the cmpxchg() in remove_node(). */
	smp_store_release(&victim->lock, lock);
	return victim;
}

/* Compares only the first part of two names, since just one may go on to name its variable. */
static bool names_differ(u32 a, u32 b)
{
	const char *one = ksan_interned_name(a), *other = ksan_interned_name(b);
	size_t length = strcspn(one, KSAN_NAME_SEPARATOR);

	return a && b &&
	       (length != strcspn(other, KSAN_NAME_SEPARATOR) || memcmp(one, other, length));
}

struct ksan_lock_node *ksan_graph_node(const void *lock, u32 name, unsigned int lock_flags)
{
	struct ksan_lock_node *node = find(lock);

	if (ksan_is_static((unsigned long)lock))
		return node ?: ksan_graph_add_node(lock, name, lock_flags);

	/* Not every free is seen, and uninstrumented code may have put a lock of its own there. */
	return node && !names_differ(node->name, name) ? node : NULL;
}

struct ksan_lock_edge *ksan_graph_live_edge(struct ksan_lock_edge **link)
{
	while (*link &&
	       (!READ_ONCE((*link)->to->lock) || (*link)->to->serial != (*link)->to_serial))
		free_edge(link);
	return *link;
}

/* A removed node keeps its edges, as removal takes no lock. Each call frees those of one set. */
static void reclaim_edges(void)
{
	static unsigned int next;
	struct set *set = ksan_table_set(&nodes, next++);
	struct ksan_lock_node *node;

	ksan_for_each_way(node, set)
		while (!READ_ONCE(node->lock) && node->edges)
			free_edge(&node->edges);
}

struct ksan_lock_edge *ksan_graph_add_edge(struct ksan_lock_node *from, struct ksan_lock_node *to)
{
	struct ksan_lock_edge **link = &from->edges, *edge;
	unsigned int count;

	/* A node with too many edges loses its oldest, which is the last. */
	for (count = 1; ksan_graph_live_edge(link) && count < MAX_EDGES; count++)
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
	*edge = (struct ksan_lock_edge) { .next = from->edges, .to = to, .to_serial = to->serial };
	from->edges = edge;
	return edge;
}

bool ksan_graph_renew(const void *lock)
{
	struct ksan_lock_node *node;

	if (!find(lock))
		return true;
	if (!ksan_graph_trylock())
		return false;

	node = find(lock);
	if (node) {
		node->serial = ++last_serial;
		memset(node->usages, 0, sizeof(node->usages));
		while (node->edges)
			free_edge(&node->edges);
	}
	ksan_graph_unlock();
	return true;
}

bool ksan_lock_is_known(const void *lock)
{
	return ksan_is_static((unsigned long)lock) || find(lock);
}

u32 ksan_lock_initialised(const void *lock)
{
	const struct ksan_lock_node *node = find(lock);

	return node ? READ_ONCE(node->initialised) : 0;
}

void ksan_graph_forget(unsigned long base, unsigned long size,
		       void (*visit)(const struct ksan_lock_node *node, void *data), void *data)
{
	unsigned long at = round_down(base, SET_BYTES);

	while (at < base + size) {
		struct set *set = set_of(at);
		struct ksan_lock_node *node;

		if (!ksan_page_is_tracked(at)) {
			at = (at & PAGE_MASK) + PAGE_SIZE;
			continue;
		}
		ksan_for_each_way(node, set) {
			unsigned long lock = READ_ONCE(node->lock);

			if (lock - base >= size)
				continue;
			if (visit)
				visit(node, data);
			remove_node(node, lock);
		}
		at += SET_BYTES;
	}
}

void ksan_graph_forget_module(const struct module *mod)
{
	struct ksan_lock_node *node;
	struct set *set;

	ksan_for_each_set(set, &nodes) {
		ksan_for_each_way(node, set) {
			unsigned long lock = READ_ONCE(node->lock);

			if (!mod || within_module(lock, mod))
				remove_node(node, lock);
		}
	}
}

void ksan_graph_forget_all(void)
{
	ksan_graph_forget_module(NULL);
}

int ksan_graph_init(void)
{
	unsigned int edge_mask, i;
	struct ksan_lock_edge *edges;

	if (ksan_table_init(&nodes, 24, SIZE_MAX))
		return -ENOMEM;

	edges = ksan_memory_table(32, sizeof(*edges), &edge_mask);
	if (!edges)
		return -ENOMEM;

	for (i = 0; i < edge_mask; i++)
		edges[i].next = &edges[i + 1];
	free_edges = edges;
	return 0;
}
