// SPDX-License-Identifier: GPL-2.0
/*
 * A call into ksan costs more than anything done inside it, so most sites are
 * off most of the time. A site starts on, since races hide in rare paths. When
 * it has used up a quota of runs it switches itself off and joins a timer
 * wheel. The hotter it is, the longer it stays there.
 *
 * The wheel stands still while any CPU has spent more than its share on sites
 * that are on, so the cost does not grow with the amount of watched code.
 *
 * A gate is shut while a site behind it sleeps for being hot. It opens whenever one
 * of them is switched on, and then stays open for a tick at least, which is when
 * the rare paths behind it are found. A site that is cold or suspect holds it
 * open for longer.
 */

#include <linux/hash.h>
#include <linux/irq_work.h>
#include <linux/sched/clock.h>
#include <linux/timer.h>

#include "lib/budget.h"
#include "sampling/group.h"
#include "sampling/replay.h"
#include "sampling/sampler.h"
#include "abi/abi.h"
#include "base/irq_work.h"
#include "base/params.h"
#include "base/stats.h"

#define COLD_SHARE	200
#define LOCK_SHARE	100
#define WHEEL_SHARE	60
#define FREE_RUNS	16	/* a site's first, which are watched whatever they cost */
#define COLD_QUOTA	128
#define QUOTA		4
#define MAX_HEAT	6
#define COOL_TICKS	(1 << MAX_HEAT)		/* a quota that lasts this long is not hot */
#define TICK		DIV_ROUND_UP(HZ, 250)
#define WHEEL_SLOTS	(2 << MAX_HEAT)
#define HOT_TICKS	4			/* a site that runs this often shuts its gate */
#define NAPS		7
#define LONG_HOLD	(HZ / 4)
#define HOLDING_RANKS	16

/* The wheel may run up only this part of the debt that a budget allows. */
#define WHEEL_RANK	63

static DEFINE_PER_CPU(struct ksan_budget, cold_budget);
static DEFINE_PER_CPU(struct ksan_budget, wheel_budget);
static DEFINE_PER_CPU(struct ksan_budget, lock_budget);

static struct llist_head wheel[WHEEL_SLOTS];
static unsigned int wheel_now;		/* written by the tick alone */
static LLIST_HEAD(closing);		/* gates */

static void set_switch(struct ksan_site *site, bool on)
{
	struct ksan_switch *power;

	rcu_read_lock_sched();
	power = rcu_dereference_sched(site->power);
	if (power && READ_ONCE(power->off) == on)
		WRITE_ONCE(power->off, !on);
	rcu_read_unlock_sched();
}

static void start_tick(struct irq_work *work);
static DEFINE_IRQ_WORK(tick_kick, start_tick);
static void tick(struct timer_list *timer);
static DEFINE_TIMER(tick_timer, tick);

/* False if @site is on a list already. */
static bool enqueue(struct ksan_site *site, struct llist_head *list)
{
	if (xchg(&site->queued, true))
		return false;

	llist_add(&site->asleep, list);
	if (!timer_pending(&tick_timer))
		ksan_kick(&tick_kick);
	return true;
}

static bool is_held(const struct ksan_site *gate, u32 at)
{
	return READ_ONCE(gate->woken) - at <= LONG_HOLD;
}

static void open_gate(const struct ksan_site *site, unsigned int hold)
{
	struct ksan_site *gate = ksan_site_by_id(site->gate);

	if (!gate)
		return;

	if (!is_held(gate, jiffies + hold))
		WRITE_ONCE(gate->woken, jiffies + hold);
	set_switch(gate, true);
	if (atomic_read(&gate->sleepers) > 0 && !READ_ONCE(gate->queued))
		enqueue(gate, &closing);
}

static void wake(struct ksan_site *site)
{
	struct ksan_site *gate = ksan_site_by_id(site->gate);

	WRITE_ONCE(site->woken, jiffies);
	WRITE_ONCE(site->quota, QUOTA);
	if (xchg(&site->shuts, false) && gate)
		atomic_dec(&gate->sleepers);
	/* Pairs with enqueue(). */
	xchg(&site->queued, false);
	set_switch(site, true);
	open_gate(site, 0);
}

/*
 * A near miss needs both of its sites on, so those that name one member wake
 * together. Members take turns, in a new order each time.
 */
static struct llist_head *next_turn(const struct ksan_site *site, unsigned int heat)
{
	unsigned int period = (READ_ONCE(wheel_now) >> heat) + 1;
	unsigned int turn = hash_32(site->group + hash_32(period, 32), 16) & (BIT(heat) - 1);

	return &wheel[((period << heat) + turn) % WHEEL_SLOTS];
}

/* Most hot sites read what nothing is writing. They leave most of their turns to the others. */
static bool lets_turn_pass(const struct ksan_site *site)
{
	if (READ_ONCE(site->heat) < MAX_HEAT || (site->type & KSAN_ACCESS_WRITE) ||
	    READ_ONCE(site->suspect) || READ_ONCE(ksan_thorough) ||
	    ksan_group_is_written(site->group))
		return false;
	return ((wheel_now >> MAX_HEAT) + site->group) % (NAPS + 1);
}

static void wake_due_sites(void)
{
	struct llist_node *due = llist_del_all(&wheel[wheel_now % WHEEL_SLOTS]);
	struct ksan_site *site, *next;

	WRITE_ONCE(wheel_now, wheel_now + 1);
	llist_for_each_entry_safe(site, next, due, asleep) {
		if (lets_turn_pass(site))
			llist_add(&site->asleep, next_turn(site, MAX_HEAT));
		else
			wake(site);
	}
}

static void shut_due_gates(void)
{
	struct ksan_site *gate, *next;

	llist_for_each_entry_safe(gate, next, llist_del_all(&closing), asleep) {
		if (READ_ONCE(gate->role) != KSAN_ROLE_GATE) {
			/* The slot has a new user. */
			wake(gate);
		} else if (is_held(gate, jiffies) && READ_ONCE(ksan_enabled)) {
			llist_add(&gate->asleep, &closing);
		} else {
			/* Pairs with enqueue(). */
			xchg(&gate->queued, false);
			/* A site of the replay may be behind it, and have yet to run. */
			if (atomic_read(&gate->sleepers) > 0 && !ksan_is_replaying()) {
				set_switch(gate, false);
				ksan_count(gate_closings);
			}
		}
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
	shut_due_gates();
	if (READ_ONCE(ksan_enabled) && !ksan_is_replaying() && all_cpus_have_time())
		wake_due_sites();

	/* A timer runs a jiffy after the time that it is given. */
	if (!llist_empty(&closing) || !wheel_is_empty())
		mod_timer(timer, jiffies + TICK - 1);
}

static void start_tick(struct irq_work *work)
{
	timer_reduce(&tick_timer, jiffies + TICK - 1);
}

/* For longer each time, until its quota lasts. */
static void sleep(struct ksan_site *site)
{
	u32 awake = ((u32)jiffies - READ_ONCE(site->woken)) / TICK;
	struct ksan_site *gate = ksan_site_by_id(site->gate);
	unsigned int heat = READ_ONCE(site->heat);
	bool busy = READ_ONCE(site->streak) >= QUOTA - 1, hot;

	/* A cold site that still has quota was stopped by the budget, so this is no light load. */
	if (READ_ONCE(site->cold) && READ_ONCE(site->quota) > 0)
		heat = MAX_HEAT;
	else
		heat = awake >= COOL_TICKS && !busy ? 0 : min_t(unsigned int, heat + 3, MAX_HEAT);

	hot = (busy && (heat == MAX_HEAT || !has_time(raw_smp_processor_id()))) ||
	      !READ_ONCE(ksan_enabled);
	if (gate && hot && !xchg(&site->shuts, true)) {
		atomic_inc(&gate->sleepers);
		enqueue(gate, &closing);
	}

	/* If the tick has yet to clear @queued, it will switch the site on after this. */
	set_switch(site, false);
	if (!enqueue(site, next_turn(site, heat)))
		return;

	WRITE_ONCE(site->heat, heat);
	WRITE_ONCE(site->cold, false);
	ksan_count(site_backoffs);
}

void ksan_sampler_start(struct ksan_site *site)
{
	site->runs = 0;
	site->ticket = 0;
	site->woken = jiffies;
	site->quota = COLD_QUOTA;
	site->heat = 0;
	site->cold = true;
	site->shuts = false;
	site->streak = 0;
}

static bool is_free(const struct ksan_site *site)
{
	return READ_ONCE(site->cold) && READ_ONCE(site->runs) <= FREE_RUNS;
}

static bool has_quota(struct ksan_site *site)
{
	int quota = READ_ONCE(site->quota);

	/* One loop may take all the locks of a cycle, so only the budget ends a lock's cold spell. */
	if (READ_ONCE(site->cold) && site->role == KSAN_ROLE_LOCK && !is_free(site))
		return ksan_budget_allows(raw_cpu_ptr(&lock_budget), LOCK_SHARE, sched_clock(), 0);
	if (quota <= 0)
		return false;

	WRITE_ONCE(site->quota, quota - 1);
	if (is_free(site))
		open_gate(site, LONG_HOLD);
	else if (READ_ONCE(site->cold))
		return ksan_budget_allows(raw_cpu_ptr(&cold_budget), COLD_SHARE, sched_clock(),
					  READ_ONCE(site->runs) / (2 * FREE_RUNS));
	return true;
}

static bool is_wanted(struct ksan_site *site)
{
	if (ksan_is_replaying())
		return ksan_is_replayed(site);
	return READ_ONCE(ksan_thorough) || has_quota(site);
}

static void count_run(struct ksan_site *site)
{
	u16 now = jiffies, pause = now - READ_ONCE(site->last_run);
	u8 streak = READ_ONCE(site->streak);

	WRITE_ONCE(site->streak, pause > HOT_TICKS * TICK ? 0 : min(streak + 1, QUOTA));
	WRITE_ONCE(site->last_run, now);
	WRITE_ONCE(site->runs, READ_ONCE(site->runs) + 1);
}

bool ksan_sample(struct ksan_site *site, bool needed)
{
	count_run(site);
	if (READ_ONCE(ksan_enabled) && is_wanted(site))
		return true;

	if (!needed)
		sleep(site);
	return false;
}

void ksan_sampler_charge(const struct ksan_site *site, u64 start, u64 end)
{
	u64 length = ksan_own_time(start, end);

	ksan_add(sampling_ns, length);
	if (is_free(site) || READ_ONCE(ksan_thorough) || ksan_is_replaying())
		return;
	if (!READ_ONCE(site->cold))
		ksan_budget_spend(raw_cpu_ptr(&wheel_budget), WHEEL_SHARE, end, length);
	else if (site->role == KSAN_ROLE_LOCK)
		ksan_budget_spend(raw_cpu_ptr(&lock_budget), LOCK_SHARE, end, length);
	else
		ksan_budget_spend(raw_cpu_ptr(&cold_budget), COLD_SHARE, end, length);
}

void ksan_site_open(struct ksan_site *site, u32 ticket)
{
	WRITE_ONCE(site->ticket, ticket);
	set_switch(site, true);
	open_gate(site, 0);
}

void ksan_gate_open(struct ksan_site *gate)
{
	set_switch(gate, true);
}

void ksan_site_turn_up(struct ksan_site *site, unsigned int rank)
{
	unsigned int heat = fls(rank / 32);

	if (READ_ONCE(site->heat) > heat)
		WRITE_ONCE(site->heat, heat);
	if (rank < HOLDING_RANKS)
		open_gate(site, LONG_HOLD >> rank / 4);
}

void ksan_sampler_exit(void)
{
	irq_work_sync(&tick_kick);
	del_timer_sync(&tick_timer);
}
