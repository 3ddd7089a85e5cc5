// SPDX-License-Identifier: GPL-2.0
/* The core fills a CPU's slot from an IPI, and that CPU reads it plainly with the IPI kept out. */

#include <linux/hrtimer.h>
#include <linux/spinlock.h>

#include "once.h"
#include "unwatched.h"

static bool slot;

static void empty_slot(void)
{
	slot = false;
}

static noinline bool is_filled(void)
{
	return slot;
}

#define filled_between(enter, leave) ({ bool filled; enter; filled = is_filled(); leave; filled; })

/* The side that takes is the one on CPU 1. */
#define RELAY(id, take) HANDOVER(id, core_fill_on(1, &slot), take, .setup = empty_slot)

RELAY(relay_with_irqs_off, sleep_until(filled_between(local_irq_disable(), local_irq_enable())));

static DEFINE_RAW_SPINLOCK(mask);

RELAY(relay_under_lock, sleep_until(filled_between(raw_spin_lock_irq(&mask), raw_spin_unlock_irq(&mask))));

static bool slots[2];
static size_t slots_size __used = sizeof(slots);

static void empty_slots(void)
{
	memset(slots, 0, sizeof(slots));
}

static bool any_is_filled(void)
{
	bool filled;

	local_irq_disable();
	filled = memchr(slots, true, slots_size);
	local_irq_enable();
	return filled;
}

HANDOVER(relay_found_by_search, core_fill_on(1, &slots[1]), sleep_until(any_is_filled()),
	 .setup = empty_slots);

static struct mail {
	bool full;
	long more[4];
} mail;

static void empty_mail(void)
{
	mail.full = false;
}

static noinline __noclone bool has_come(struct mail copy)
{
	return copy.full;
}

static bool pass_mail(void)
{
	bool full;

	local_irq_disable();
	full = has_come(mail);
	local_irq_enable();
	return full;
}

HANDOVER(relay_passed_by_value, core_fill_on(1, (bool *)&mail), sleep_until(pass_mail()),
	 .setup = empty_mail);

static int relayed __used;

static enum hrtimer_restart poll_slot(struct hrtimer *timer)
{
	if (slot) {
		update(relayed);
		return HRTIMER_NORESTART;
	}
	hrtimer_forward_now(timer, NSEC_PER_MSEC);
	return HRTIMER_RESTART;
}

static void poll_by_hrtimer(void)
{
	static struct hrtimer timer;

	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer.function = poll_slot;
	hrtimer_start(&timer, 20 * NSEC_PER_MSEC, HRTIMER_MODE_REL_PINNED_HARD);
	step();
	await(3);
	hrtimer_cancel(&timer);
}

static void send_to_hrtimer(void)
{
	update(relayed);
	core_fill_on(0, &slot);
}

CORRECT(relay_to_pinned_hrtimer, poll_by_hrtimer, send_to_hrtimer, .order = IN_TURN, .steps = 3,
	.setup = empty_slot);
