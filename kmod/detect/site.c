// SPDX-License-Identifier: GPL-2.0
/*
 * Sites and their switches.
 *
 * A call into ksan costs more than anything done inside it, so most sites are
 * off most of the time. A site starts on, since races hide in rare paths. When
 * it has used up a quota of runs it switches itself off and joins a timer
 * wheel. The hotter it is, the longer it stays there.
 */

#include <linux/hash.h>
#include <linux/irq_work.h>
#include <linux/timer.h>

#include "detect/group.h"
#include "detect/site.h"
#include "hooks/abi.h"
#include "kick.h"
#include "memory.h"
#include "params.h"
#include "record/image.h"
#include "stats.h"

#define COLD_QUOTA	128
#define QUOTA		8
#define MAX_HEAT	6
#define COOL_TICKS	(1 << MAX_HEAT)		/* a quota that lasts this long is not hot */
#define TICK		DIV_ROUND_UP(HZ, 250)
#define WHEEL_SLOTS	(2 << MAX_HEAT)

static_assert(sizeof(struct ksan_switch) == KSAN_SWITCH_BYTES);

static struct ksan_site *sites __read_mostly;
static unsigned int site_mask __read_mostly;
static atomic_t last_id;
static atomic_t nr_sites;

static struct llist_head wheel[WHEEL_SLOTS];
static unsigned int wheel_now;		/* written by the tick alone */

static void set_switch(struct ksan_site *site, bool on)
{
	struct ksan_switch *power;

	rcu_read_lock_sched();
	power = rcu_dereference_sched(site->power);
	if (power && READ_ONCE(power->off) == on)
		WRITE_ONCE(power->off, !on);
	rcu_read_unlock_sched();
}

static void wake_due_sites(void)
{
	struct llist_node *due = llist_del_all(&wheel[wheel_now % WHEEL_SLOTS]);
	struct ksan_site *site, *next;

	WRITE_ONCE(wheel_now, wheel_now + 1);
	llist_for_each_entry_safe(site, next, due, asleep) {
		WRITE_ONCE(site->woken, jiffies);
		WRITE_ONCE(site->quota, QUOTA);
		/* Pairs with sleep(). */
		xchg(&site->queued, false);
		set_switch(site, true);
	}
}

static void tick(struct timer_list *timer)
{
	unsigned int i;

	if (READ_ONCE(ksan_enabled))
		wake_due_sites();

	for (i = 0; i < WHEEL_SLOTS; i++) {
		if (!llist_empty(&wheel[i])) {
			/* A timer runs a jiffy after the time that it is given. */
			mod_timer(timer, jiffies + TICK - 1);
			return;
		}
	}
}
static DEFINE_TIMER(tick_timer, tick);

static void start_tick(struct irq_work *work)
{
	timer_reduce(&tick_timer, jiffies + TICK - 1);
}
static DEFINE_IRQ_WORK(tick_kick, start_tick);

/* For longer each time, until its quota lasts. */
static void sleep(struct ksan_site *site)
{
	u32 awake = ((u32)jiffies - READ_ONCE(site->woken)) / TICK;
	unsigned int heat = READ_ONCE(site->heat), ticks;

	/* If the tick has yet to clear @queued, it will switch the site on after this. */
	set_switch(site, false);
	if (xchg(&site->queued, true))
		return;

	heat = awake >= COOL_TICKS ? 0 : min_t(unsigned int, heat + 3, MAX_HEAT);
	WRITE_ONCE(site->heat, heat);
	WRITE_ONCE(site->cold, false);

	/* Spread out, so that each site in turn gets its chance to stall. */
	ticks = (1 << heat) - hash_32(site->id + READ_ONCE(site->runs), 16) % (1 + (1 << heat) / 2);
	llist_add(&site->asleep, &wheel[(READ_ONCE(wheel_now) + ticks) % WHEEL_SLOTS]);
	ksan_count(site_backoffs);

	if (!timer_pending(&tick_timer))
		ksan_kick(&tick_kick);
}

bool ksan_site_sample(struct ksan_site *site, bool needed)
{
	int quota = READ_ONCE(site->quota);

	WRITE_ONCE(site->runs, READ_ONCE(site->runs) + 1);
	if (quota > 0 && READ_ONCE(ksan_enabled)) {
		WRITE_ONCE(site->quota, quota - 1);
		return true;
	}

	if (!needed)
		sleep(site);
	return false;
}

void ksan_site_open(struct ksan_site *site, u32 ticket)
{
	WRITE_ONCE(site->ticket, ticket);
	set_switch(site, true);
}

void ksan_site_turn_up(struct ksan_site *site, unsigned int rank)
{
	unsigned int heat = fls(rank / 32);

	if (READ_ONCE(site->heat) > heat)
		WRITE_ONCE(site->heat, heat);
}

struct ksan_site *ksan_site_by_id(u32 id)
{
	struct ksan_site *site = &sites[id & site_mask];

	return id && READ_ONCE(site->id) == id ? site : NULL;
}

/* A module's code can run after the module has been forgotten, to free its parameters. */
static bool is_in_watched_image(unsigned long pc)
{
	const struct ksan_image *image;
	bool watched;

	rcu_read_lock();
	image = ksan_image_at(pc, ksan_image_era());
	watched = image && image->watched;
	rcu_read_unlock();
	return watched;
}

/* An ID's low bits are its slot. The top bit is left for ksan_site_id_of_pc(). */
static struct ksan_site *take_slot(void)
{
	if (!atomic_add_unless(&nr_sites, 1, site_mask / 8 * 7))
		return NULL;

	for (;;) {
		u32 id = atomic_inc_return(&last_id) & S32_MAX;
		struct ksan_site *site = &sites[id & site_mask];

		if (id && !READ_ONCE(site->id) && !cmpxchg(&site->id, 0, id)) {
			ksan_count(sites);
			return site;
		}
	}
}

/* It may still be on the wheel, where it does no harm to its next user. */
static void free_slot(struct ksan_site *site)
{
	RCU_INIT_POINTER(site->power, NULL);
	/* Pairs with take_slot(). */
	smp_store_release(&site->id, 0);
	atomic_dec(&nr_sites);
	ksan_add(sites, -1);
}

static noinline struct ksan_site *add_site(struct ksan_switch *power, unsigned long pc,
					   unsigned int type)
{
	struct ksan_site *site = is_in_watched_image(pc) ? take_slot() : NULL;
	u32 winner;

	if (!site) {
		WRITE_ONCE(power->off, true);
		ksan_count(dropped_sites);
		return NULL;
	}

	site->group = type >> KSAN_GROUP_SHIFT ?: hash_32(site->id, 32);
	site->type = type & KSAN_ACCESS_MASK;
	site->runs = 0;
	site->ticket = 0;
	site->woken = jiffies;
	site->quota = COLD_QUOTA;
	site->tries = (struct ksan_tries) { .due = jiffies };
	site->name = 0;
	site->trails = 0;
	site->heat = 0;
	site->cold = true;
	site->traps = 0;
	site->changed = false;
	site->suspect = false;
	rcu_assign_pointer(site->power, power);

	winner = cmpxchg(&power->id, 0, site->id);
	if (winner) {
		free_slot(site);
		return &sites[winner & site_mask];
	}

	ksan_group_add(site->group, site->id);
	return site;
}

struct ksan_site *ksan_site_get(struct ksan_switch *power, unsigned long pc, unsigned int type)
{
	/* Pairs with the cmpxchg() in add_site(). */
	u32 id = smp_load_acquire(&power->id);

	if (likely(ksan_site_by_id(id)))
		return &sites[id & site_mask];
	return id ? NULL : add_site(power, pc, type);
}

void ksan_sites_forget(const struct module *mod)
{
	unsigned int i;

	for (i = 0; i <= site_mask; i++)
		if (within_module((unsigned long)rcu_access_pointer(sites[i].power), mod))
			free_slot(&sites[i]);

	/* Others may be about to set those switches. */
	synchronize_rcu();
}

int ksan_site_init(void)
{
	sites = ksan_memory_table(16, sizeof(*sites), &site_mask);
	return sites ? 0 : -ENOMEM;
}

void ksan_site_exit(void)
{
	irq_work_sync(&tick_kick);
	del_timer_sync(&tick_timer);
}
