// SPDX-License-Identifier: GPL-2.0
/* Calls whose result tells that another context has been there first. */

#include <linux/bitmap.h>
#include <linux/device.h>
#include <linux/interrupt.h>
#include <linux/mm.h>
#include <linux/ratelimit.h>
#include <linux/seqlock.h>
#include <linux/tracepoint.h>

#include "device.h"
#include "once.h"

/* The second side makes its call once the first has made its own, and @learnt is then true. */
#define LEARNS(id, call, learnt, ...) \
	HANDOVER(id, ({ call; step(); }), ({ await(2); expect(learnt); }), .steps = 3, __VA_ARGS__)

static void do_nothing(struct work_struct *work)
{
}
static DECLARE_DELAYED_WORK(far_work, do_nothing);

static void cancel_far_work(void)
{
	cancel_delayed_work_sync(&far_work);
}

LEARNS(work_found_pending, schedule_delayed_work(&far_work, 100 * HZ),
	!schedule_delayed_work(&far_work, 100 * HZ), .teardown = cancel_far_work);

static void run_then_queue_far_work(void)
{
	schedule_delayed_work(&far_work, 0);
	flush_delayed_work(&far_work);
	schedule_delayed_work(&far_work, 100 * HZ);
}

LEARNS(work_found_cancelled, cancel_far_work(), !cancel_delayed_work_sync(&far_work),
	.setup = run_then_queue_far_work);

static struct ratelimit_state only_one;

static void allow_one(void)
{
	ratelimit_state_init(&only_one, 100 * HZ, 1);
}

LEARNS(ratelimit_found_spent, __ratelimit(&only_one), !__ratelimit(&only_one), .setup = allow_one);

#define MANY_BITS 256

static DECLARE_BITMAP(bits, MANY_BITS);

static void clear_bits(void)
{
	bitmap_zero(bits, MANY_BITS);
}

LEARNS(bit_found_in_bitmap, test_and_set_bit(200, bits), find_first_bit(bits, MANY_BITS) == 200,
	.setup = clear_bits);
LEARNS(bit_found_in_word, test_and_set_bit(3, bits), find_first_bit(bits, 8) == 3, .setup = clear_bits);

static irqreturn_t handle_nothing(int irq, void *cookie)
{
	return IRQ_HANDLED;
}

static bool take_line(void)
{
	return !request_irq(fake_irq, handle_nothing, 0, "once", NULL);
}

static void take_line_first(void)
{
	fake_device_start();
	expect(take_line());
}

static void free_line(void)
{
	free_irq(fake_irq, NULL);
}

static void free_line_last(void)
{
	free_line();
	fake_device_stop();
}

LEARNS(line_found_free, free_line(), take_line(), .setup = take_line_first,
	.teardown = free_line_last);

static void print_once(void)
{
	pr_info_once("once: printed once\n");
	dev_info_once(fake_device, "printed once\n");
	step();
}

CORRECT(print_once, print_once, print_once, .order = IN_TURN);

static DEFINE_SEQLOCK(table_lock);
static unsigned int saved_sequence;
static int table __used;

static void begin_reading(void)
{
	saved_sequence = read_seqbegin(&table_lock);
}

static void change_table(void)
{
	write_seqlock(&table_lock);
	update(table);
	write_sequnlock(&table_lock);
}

/* Another task has begun the section, and the check tells this one of the change. */
static noinline void finish_reading(void)
{
	load(table);
	expect(read_seqretry(&table_lock, saved_sequence));
}

CORRECT(section_begun_elsewhere, change_table, finish_reading, .order = IN_TURN,
	.setup = begin_reading);

/* One of the kernel's tracepoints that is off, and that no case fires. */
DECLARE_TRACEPOINT(xdp_exception);

static void ignore_event(void *unused)
{
}

static void switch_tracepoint_off(void)
{
	tracepoint_probe_unregister(&__tracepoint_xdp_exception, ignore_event, NULL);
	tracepoint_synchronize_unregister();
}

HANDOVER(tracepoint_found_on, tracepoint_probe_register(&__tracepoint_xdp_exception, ignore_event, NULL),
	 sleep_until(tracepoint_enabled(xdp_exception)), .teardown = switch_tracepoint_off);

static struct {
	char name[6];
	u16 uses;
} entry __aligned(8) __used;

static void count_use(void)
{
	update(entry.uses);
}

static void scan_name(void)
{
	load(read_word_at_a_time(entry.name));
}

CORRECT(word_read_past_its_end, count_use, scan_name, .order = EITHER_ORDER);

static struct page *listed_page;
static LIST_HEAD(listed_pages);

static void make_listed_page(void)
{
	listed_page = alloc_page(GFP_SURE);
}

static void free_listed_page(void)
{
	list_del(&listed_page->lru);
	__free_page(listed_page);
}

static void list_page(void)
{
	list_add(&listed_page->lru, &listed_pages);
	step();
}

static void borrow_page(void)
{
	get_page(listed_page);
	put_page(listed_page);
	step();
}

CORRECT(page_listed_and_borrowed, list_page, borrow_page, .order = EITHER_ORDER,
	.setup = make_listed_page, .teardown = free_listed_page);
