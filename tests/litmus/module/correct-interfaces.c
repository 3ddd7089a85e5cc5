// SPDX-License-Identifier: GPL-2.0
/* The kernel's lockless interfaces, used as their headers say. */

#include <linux/circ_buf.h>
#include <linux/cred.h>
#include <linux/etherdevice.h>
#include <linux/kfifo.h>
#include <linux/list_bl.h>
#include <linux/mm.h>
#include <linux/ptr_ring.h>
#include <linux/rbtree_latch.h>
#include <linux/sbitmap.h>
#include <linux/sched/mm.h>
#include <linux/skbuff.h>
#include <linux/u64_stats_sync.h>
#include <drm/spsc_queue.h>

#include "litmus.h"

static DEFINE_KFIFO(fifo, int, 16);

static void put_one(void)
{
	kfifo_put(&fifo, 1);
	use(kfifo_avail(&fifo));
}

static void get_one(void)
{
	int item;

	if (kfifo_peek(&fifo, &item) && kfifo_get(&fifo, &item))
		use(item + kfifo_len(&fifo));
}

GUARDED(kfifo, KTHREAD(put_one), KTHREAD(get_one));

static void skip_one(void)
{
	if (kfifo_is_full(&fifo))
		kfifo_reset_out(&fifo);
	else if (!kfifo_is_empty(&fifo))
		kfifo_skip(&fifo);
}

CORRECT(kfifo_from_interrupt, HARDIRQ(put_one), KTHREAD(skip_one));

#define CIRCLE_SIZE 16

static int circle_head, circle_tail;

static void fill_circle(void)
{
	if (CIRC_SPACE_TO_END(circle_head, circle_tail, CIRCLE_SIZE))
		/* Pairs with drain_circle(). */
		smp_store_release(&circle_head, (circle_head + 1) % CIRCLE_SIZE);
}

static void drain_circle(void)
{
	if (CIRC_CNT_TO_END(circle_head, circle_tail, CIRCLE_SIZE))
		/* Pairs with fill_circle(). */
		smp_store_release(&circle_tail, (circle_tail + 1) % CIRCLE_SIZE);
}

CORRECT(circ_buf, KTHREAD(fill_circle), KTHREAD(drain_circle));

static struct ptr_ring ring;

static int make_ring(void)
{
	return ptr_ring_init(&ring, 8, GFP_KERNEL);
}

static void free_ring(void)
{
	ptr_ring_cleanup(&ring, NULL);
}

static void produce(void)
{
	use(ptr_ring_produce(&ring, &ring));
	use(__ptr_ring_empty(&ring));
}

static void consume(void)
{
	use((long)ptr_ring_consume(&ring));
}

GUARDED(ptr_ring, KTHREAD(produce), KTHREAD(consume), .begin = make_ring, .end = free_ring);

static struct spsc_queue jobs;

static int make_jobs(void)
{
	spsc_queue_init(&jobs);
	return 0;
}

static void push_job(void)
{
	static struct spsc_node job;

	if (!spsc_queue_count(&jobs))
		spsc_queue_push(&jobs, &job);
}

static void pop_job(void)
{
	if (spsc_queue_peek(&jobs))
		spsc_queue_pop(&jobs);
}

CORRECT(spsc_queue, KTHREAD(push_job), KTHREAD(pop_job), .begin = make_jobs);

static struct u64_stats_sync stats_sync;
static u64 packets __used;

static void count_packet(void)
{
	u64_stats_update_begin(&stats_sync);
	packets++;
	u64_stats_update_end(&stats_sync);
}

static void read_packets(void)
{
	unsigned int start;

	do {
		start = u64_stats_fetch_begin(&stats_sync);
		use(packets);
	} while (u64_stats_fetch_retry(&stats_sync, start));
}

GUARDED(u64_stats, KTHREAD(count_packet), KTHREAD(read_packets));

static unsigned int saved_start __used;

static noinline bool is_stale(void)
{
	return u64_stats_fetch_retry(&stats_sync, saved_start);
}

static void read_packets_checking_early(void)
{
	do {
		saved_start = u64_stats_fetch_begin(&stats_sync);
		if (!is_stale())
			use(packets);
	} while (is_stale());
}

CORRECT(u64_stats_checked_early, KTHREAD(count_packet), KTHREAD(read_packets_checking_early));

static struct hlist_bl_head bucket;

static void use_bucket(void)
{
	struct hlist_bl_node node;

	use(hlist_bl_empty(&bucket));
	hlist_bl_lock(&bucket);
	hlist_bl_add_head(&node, &bucket);
	hlist_bl_del(&node);
	hlist_bl_unlock(&bucket);
}

GUARDED(hlist_bl, KTHREAD(use_bucket), KTHREAD(use_bucket));

static HLIST_HEAD(chain);
static struct hlist_node link;
static struct sk_buff_head backlog;

static void change_lists(void)
{
	hlist_add_head(&link, &chain);
	barrier();
	hlist_del_init(&link);
	__skb_queue_head_init(&backlog);
}

static void test_lists(void)
{
	use(hlist_unhashed_lockless(&link));
	use(skb_queue_len_lockless(&backlog) + skb_queue_empty_lockless(&backlog));
}

GUARDED(lockless_tests, KTHREAD(change_lists), KTHREAD(test_lists));

static struct page page;
static struct sbitmap_word word;
static struct sbitmap map = { .depth = 8, .shift = 3, .map_nr = 1, .map = &word };

static void change_bits(void)
{
	change_bit(PG_referenced, (unsigned long *)&page.flags);
	sbitmap_set_bit(&map, 3);
	sbitmap_clear_bit(&map, 3);
}

static bool visit_bit(struct sbitmap *map, unsigned int bit, void *unused)
{
	return true;
}

static void read_words(void)
{
	use(page_zonenum(&page));
	sbitmap_for_each_set(&map, visit_bit, NULL);
}

GUARDED(words_of_atomic_bits, KTHREAD(change_bits), KTHREAD(read_words));

static struct latch_tree_root tree;

static bool is_less(struct latch_tree_node *a, struct latch_tree_node *b)
{
	return a < b;
}

static int compare(void *key, struct latch_tree_node *node)
{
	return 0;
}

static const struct latch_tree_ops tree_ops = { is_less, compare };

/* A node would need a grace period before its next use, so only the latch changes. */
static void change_tree(void)
{
	raw_write_seqcount_latch(&tree.seq);
}

static void search_tree(void)
{
	rcu_read_lock();
	use((long)latch_tree_find(NULL, &tree, &tree_ops));
	rcu_read_unlock();
}

GUARDED(latch_tree, KTHREAD(change_tree), KTHREAD(search_tree));

static void nest_in_task(void)
{
	unsigned int flags = memalloc_noio_save();

	pagefault_disable();
	pagefault_enable();
	memalloc_noio_restore(flags);
}

CORRECT(nesting_counts, KTHREAD(nest_in_task), HARDIRQ(nest_in_task), .one_cpu = true);

static struct {
	u8 address[ETH_ALEN];
	u16 uses;
} station __aligned(8);
static struct rb_root stations;

static void add_station(void)
{
	static struct rb_node node;

	station.uses++;
	rb_link_node(&node, NULL, &stations.rb_node);
}

static void look_at_station(void)
{
	static const u8 wanted[8] = { 2 };

	use(ether_addr_equal_64bits(station.address, wanted) + RB_EMPTY_ROOT(&stations));
}

GUARDED(helpers_that_peek, KTHREAD(add_station), KTHREAD(look_at_station));

static void borrow_credentials(void)
{
	put_cred(get_cred(rcu_access_pointer(init_task.real_cred)));
}

GUARDED(credentials, KTHREAD(borrow_credentials), KTHREAD(borrow_credentials));
