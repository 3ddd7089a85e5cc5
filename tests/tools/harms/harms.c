// SPDX-License-Identifier: GPL-2.0
/* A race of each kind of harm and on each kind of member, while the module loads. */

#include <linux/delay.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/slab.h>

struct gadget {
	spinlock_t lock;
	long users;
	struct {
		long sums[4];
	} stats;
	unsigned int ready:1, busy:1;
	struct gadget *next;
	long constant;
};

static struct gadget *gadget;
static DEFINE_PER_CPU(long, ticks);

static noinline void get_user_locked(struct gadget *g)
{
	spin_lock(&g->lock);
	g->users++;
	spin_unlock(&g->lock);
}

static noinline void put_user_locked(struct gadget *g)
{
	spin_lock(&g->lock);
	g->users--;
	spin_unlock(&g->lock);
}

static noinline void consume(long value)
{
	barrier_data(value);
}

static noinline void one_side(struct gadget *g, long round)
{
	get_user_locked(g);
	g->stats.sums[2]++;
	g->ready = round;
	g->next = round & 1 ? g : NULL;
	g->constant = 0;
	per_cpu(ticks, 0) = round;
}

static noinline void other_side(struct gadget *g, long round)
{
	put_user_locked(g);
	consume(g->users);
	g->stats.sums[2]++;
	g->busy = round;
	consume((long)g->next);
	consume(g->constant);
	consume(per_cpu(ticks, 0));
}

static int run(void *first)
{
	long round;

	for (round = 0; !kthread_should_stop(); round++) {
		if (first)
			one_side(gadget, round);
		else
			other_side(gadget, round);
		cond_resched();
	}
	return 0;
}

static int __init harms_init(void)
{
	struct task_struct *threads[2];
	int cpu;

	gadget = kzalloc(sizeof(*gadget), GFP_KERNEL | __GFP_NOFAIL);
	spin_lock_init(&gadget->lock);
	for (cpu = 0; cpu < ARRAY_SIZE(threads); cpu++)
		threads[cpu] = kthread_run_on_cpu(run, cpu ? NULL : gadget, cpu, "harms/%u");
	ssleep(6);
	while (cpu--)
		if (!IS_ERR(threads[cpu]))
			kthread_stop(threads[cpu]);
	kfree(gadget);
	return 0;
}
module_init(harms_init);

MODULE_DESCRIPTION("Races of each kind of harm");
MODULE_LICENSE("GPL");
