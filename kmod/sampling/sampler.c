// SPDX-License-Identifier: GPL-2.0
/*
 * A call into ksan costs more than anything done inside it, so most sites are
 * disabled most of the time. A site starts enabled, since races hide in rare paths.
 * When it has used up a quota of runs it backs off: it disables itself and joins a
 * timer wheel. The hotter it is, the longer it stays there.
 *
 * The wheel stands still while any CPU has spent more than its share on enabled
 * sites, so the cost does not grow with the amount of instrumented code.
 */

#include <linux/hash.h>
#include <linux/sched/clock.h>
#include <linux/timer.h>

#include "base/compat.h"
#include "base/irq_work.h"
#include "base/params.h"
#include "base/stats.h"
#include "lib/budget.h"
#include "sampling/gate.h"
#include "sampling/group.h"
#include "sampling/sampler.h"
#include "sampling/site_stats.h"

/* Each CPU's time that cold sites, cold locks and hot sites may take, in parts of 10,000. */
#define COLD_SHARE	200
#define LOCK_SHARE	100
#define WHEEL_SHARE	60

#define FREE_RUNS	16	/* a site's first, which are sampled whatever they cost */
#define COLD_QUOTA	128
#define QUOTA		4
#define MAX_BACKOFF	6
#define COOL_TICKS	(1 << MAX_BACKOFF)	/* a quota this long resets the back-off */
#define TICK		DIV_ROUND_UP(HZ, 250)
#define WHEEL_SLOTS	(2 << MAX_BACKOFF)
#define BUSY_TICKS	4			/* a site that runs this often closes its gate */
#define SKIPPED_TURNS	7			/* of every eight; see skips_turn() */
#define HOLDING_RANKS	16			/* stalls below this rank hold the gate open */

/* The wheel may run up only 1/64 of the debt that a budget allows. */
#define WHEEL_RANK	63

bool ksan_replaying __read_mostly;

static DEFINE_PER_CPU(struct ksan_budget, cold_budget);
static DEFINE_PER_CPU(struct ksan_budget, wheel_budget);
static DEFINE_PER_CPU(struct ksan_budget, lock_budget);

static struct llist_head wheel[WHEEL_SLOTS];
static unsigned int wheel_now;		/* written by the tick alone */

static void tick(struct timer_list *timer);
static DEFINE_TIMER(tick_timer, tick);

void ksan_sampler_resume(void)
{
	timer_reduce(&tick_timer, jiffies + TICK - 1);
}

static void start_tick(struct irq_work *work)
{
	ksan_sampler_resume();
}
static DEFINE_IRQ_WORK(start_tick_work, start_tick);

static void need_tick(void)
{
	if (!timer_pending(&tick_timer))
		ksan_queue_irq_work(&start_tick_work);
}

static void open_gate(const struct ksan_site *site, unsigned int hold)
{
	if (ksan_gate_open(site->gate, hold))
		need_tick();
}

void ksan_sampler_enable(struct ksan_site *site)
{
	ksan_site_flag_set(&site->flag, true);
	open_gate(site, 0);
}

static void give_turn(struct ksan_site *site)
{
	WRITE_ONCE(site->enabled_at, jiffies);
	WRITE_ONCE(site->quota, QUOTA);
	if (xchg(&site->closes_gate, false))
		ksan_gate_remove_busy_site(site->gate);
	/* Pairs with back_off(). */
	xchg(&site->queued, false);
	ksan_sampler_enable(site);
}

/*
 * A near miss needs both of its sites enabled, so the sites of a group share a slot
 * of the wheel. The groups take turns, in a new order each time.
 */
static struct llist_head *next_turn(const struct ksan_site *site, unsigned int backoff)
{
	unsigned int period = (READ_ONCE(wheel_now) >> backoff) + 1;
	unsigned int turn = hash_32(site->group + hash_32(period, 32), 16) & (BIT(backoff) - 1);

	return &wheel[((period << backoff) + turn) % WHEEL_SLOTS];
}

/* Most hot sites read what nothing is writing, so they leave most of their turns to the others. */
static bool skips_turn(const struct ksan_site *site)
{
	if (READ_ONCE(site->backoff) < MAX_BACKOFF ||
	    READ_ONCE(site->policy) == KSAN_SAMPLE_EVERY_TURN || READ_ONCE(ksan_thorough) ||
	    ksan_group_is_written(site->group))
		return false;
	return ((wheel_now >> MAX_BACKOFF) + site->group) % (SKIPPED_TURNS + 1);
}

static void turn_wheel(void)
{
	struct llist_node *due = llist_del_all(&wheel[wheel_now % WHEEL_SLOTS]);
	struct ksan_site *site, *next;

	WRITE_ONCE(wheel_now, wheel_now + 1);
	llist_for_each_entry_safe(site, next, due, wheel_node) {
		if (skips_turn(site))
			llist_add(&site->wheel_node, next_turn(site, MAX_BACKOFF));
		else
			give_turn(site);
	}
}

static bool has_time(int cpu)
{
	return ksan_budget_allows(per_cpu_ptr(&wheel_budget, cpu), WHEEL_SHARE, sched_clock(),
				  WHEEL_RANK);
}

static bool all_cpus_have_time(void)
{
	int cpu;

	for_each_online_cpu(cpu)
		if (!has_time(cpu))
			return false;
	return true;
}

static bool wheel_is_empty(void)
{
	unsigned int i;

	for (i = 0; i < WHEEL_SLOTS; i++)
		if (!llist_empty(&wheel[(wheel_now + i) % WHEEL_SLOTS]))
			return false;
	return true;
}

static void tick(struct timer_list *timer)
{
	/* No gate closes during a replay, since a site of the replay may have yet to run behind it. */
	ksan_gates_close_due(!ksan_is_replaying());
	if (READ_ONCE(ksan_enabled) && !ksan_is_replaying() && all_cpus_have_time())
		turn_wheel();

	/* A timer runs a jiffy after the time that it is given. */
	if (ksan_gates_are_queued() || (READ_ONCE(ksan_enabled) && !wheel_is_empty()))
		mod_timer(timer, jiffies + TICK - 1);
}

/* Disables @site, for longer each time until its quota lasts. */
static void back_off(struct ksan_site *site)
{
	u32 lasted = ((u32)jiffies - READ_ONCE(site->enabled_at)) / TICK;
	unsigned int backoff = READ_ONCE(site->backoff);
	bool busy = READ_ONCE(site->streak) >= QUOTA - 1, closes;

	/* A cold site that still has quota was stopped by the budget, so the load is heavy. */
	if (READ_ONCE(site->cold) && READ_ONCE(site->quota) > 0)
		backoff = MAX_BACKOFF;
	else if (lasted >= COOL_TICKS && !busy)
		backoff = 0;
	else
		backoff = min_t(unsigned int, backoff + 3, MAX_BACKOFF);

	closes = (busy && (backoff == MAX_BACKOFF || !has_time(raw_smp_processor_id()))) ||
		 !READ_ONCE(ksan_enabled);
	if (closes && !xchg(&site->closes_gate, true) && ksan_gate_add_busy_site(site->gate))
		need_tick();

	/* If the tick has yet to clear @queued, it will enable the site after this. */
	ksan_site_flag_set(&site->flag, false);
	if (xchg(&site->queued, true))
		return;

	llist_add(&site->wheel_node, next_turn(site, backoff));
	need_tick();
	WRITE_ONCE(site->backoff, backoff);
	WRITE_ONCE(site->cold, false);
	ksan_count(site_backoffs);
}

void ksan_sampler_start(struct ksan_site *site)
{
	site->runs = 0;
	site->enabled_at = jiffies;
	site->quota = COLD_QUOTA;
	site->stacks = 0;
	site->backoff = 0;
	site->cold = true;
	site->closes_gate = false;
	site->streak = 0;
}

static bool has_free_runs(const struct ksan_site *site)
{
	return READ_ONCE(site->cold) && READ_ONCE(site->runs) <= FREE_RUNS;
}

static bool take_quota(struct ksan_site *site)
{
	int quota = READ_ONCE(site->quota);

	if (READ_ONCE(site->cold) && READ_ONCE(site->policy) == KSAN_SAMPLE_LOCK &&
	    !has_free_runs(site))
		return ksan_budget_allows(raw_cpu_ptr(&lock_budget), LOCK_SHARE, sched_clock(), 0);
	if (quota <= 0)
		return false;

	WRITE_ONCE(site->quota, quota - 1);
	if (has_free_runs(site))
		open_gate(site, KSAN_GATE_LONGEST_HOLD);
	else if (READ_ONCE(site->cold))
		return ksan_budget_allows(raw_cpu_ptr(&cold_budget), COLD_SHARE, sched_clock(),
					  READ_ONCE(site->runs) / (2 * FREE_RUNS));
	return true;
}

static bool is_wanted(struct ksan_site *site)
{
	if (ksan_is_replaying())
		return ksan_replay_sides(site->id);
	return READ_ONCE(ksan_thorough) || take_quota(site);
}

static void count_run(struct ksan_site *site)
{
	u16 now = jiffies, pause = now - READ_ONCE(site->last_run);
	u8 streak = READ_ONCE(site->streak);

	WRITE_ONCE(site->streak, pause > BUSY_TICKS * TICK ? 0 : min(streak + 1, QUOTA));
	WRITE_ONCE(site->last_run, now);
	WRITE_ONCE(site->runs, READ_ONCE(site->runs) + 1);
}

bool ksan_sample(struct ksan_site *site, bool keep_enabled)
{
	count_run(site);
	if (READ_ONCE(ksan_enabled) && is_wanted(site))
		return true;

	if (!keep_enabled)
		back_off(site);
	return false;
}

void ksan_sampler_charge(const struct ksan_site *site, u64 start, u64 end)
{
	u64 length = ksan_own_time(start, end);

	ksan_add(sampling_ns, length);
	if (has_free_runs(site) || READ_ONCE(ksan_thorough) || ksan_is_replaying())
		return;
	if (!READ_ONCE(site->cold))
		ksan_budget_spend(raw_cpu_ptr(&wheel_budget), WHEEL_SHARE, end, length);
	else if (READ_ONCE(site->policy) == KSAN_SAMPLE_LOCK)
		ksan_budget_spend(raw_cpu_ptr(&lock_budget), LOCK_SHARE, end, length);
	else
		ksan_budget_spend(raw_cpu_ptr(&cold_budget), COLD_SHARE, end, length);
}

void ksan_sampler_favour(struct ksan_site *site, unsigned int rank)
{
	unsigned int backoff = fls(rank / 32);

	if (READ_ONCE(site->backoff) > backoff)
		WRITE_ONCE(site->backoff, backoff);
	if (rank < HOLDING_RANKS)
		open_gate(site, KSAN_GATE_LONGEST_HOLD >> rank / 4);
}

void ksan_sampler_exit(void)
{
	irq_work_sync(&start_tick_work);
	timer_delete_sync(&tick_timer);
}
