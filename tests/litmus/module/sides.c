// SPDX-License-Identifier: GPL-2.0
/* Calls the two functions of a case in their contexts. */

#include <linux/delay.h>
#include <linux/hrtimer.h>
#include <linux/kthread.h>
#include <linux/sched.h>
#include <linux/smp.h>
#include <asm/apic.h>
#include <asm/nmi.h>

#include "sides.h"

#define BATCH		32
#define STEP_MS		20
#define PAUSE_NS	(200 * NSEC_PER_USEC)

struct runner {
	const struct litmus_side *side;	/* NULL unless started */
	struct runner *other;
	unsigned int cpu;
	unsigned long calls;
	unsigned long contended;
	unsigned long others_calls;	/* at the end of the last batch */
	struct task_struct *thread;
	struct hrtimer timer;
	atomic_t nmi_pending;
} ____cacheline_aligned;

const char __user *litmus_user_bytes;

static const struct litmus_case *running;
static struct runner runners[2];

/* A host may not run both CPUs at once, so only batches that took turns count as contended. */
static noinline void run_batch(struct runner *runner)
{
	unsigned long others_calls;
	unsigned int i;

	for (i = 0; i < BATCH; i++) {
		runner->side->run();
		WRITE_ONCE(runner->calls, runner->calls + 1);
	}

	others_calls = READ_ONCE(runner->other->calls);
	if (others_calls != runner->others_calls)
		WRITE_ONCE(runner->contended, runner->contended + BATCH);
	runner->others_calls = others_calls;
}

static int thread_main(void *runner)
{
	while (!kthread_should_stop()) {
		run_batch(runner);
		cond_resched();
	}
	return 0;
}

static int start_kthread(struct runner *runner)
{
	runner->thread = kthread_create(thread_main, runner, "litmus/%td", runner - runners);
	if (IS_ERR(runner->thread))
		return PTR_ERR(runner->thread);

	kthread_bind(runner->thread, runner->cpu);
	set_user_nice(runner->thread, MAX_NICE);
	wake_up_process(runner->thread);
	return 0;
}

static int nmi_arrived(unsigned int type, struct pt_regs *regs)
{
	struct runner *runner;

	for (runner = runners; runner < runners + ARRAY_SIZE(runners); runner++) {
		if (runner->cpu == smp_processor_id() && atomic_read(&runner->nmi_pending)) {
			run_batch(runner);
			atomic_set(&runner->nmi_pending, 0);
			return NMI_HANDLED;
		}
	}
	return NMI_DONE;
}

static enum hrtimer_restart timer_fired(struct hrtimer *timer)
{
	struct runner *runner = container_of(timer, struct runner, timer);

	if (runner->side->context != IN_NMI)
		run_batch(runner);
	else if (!atomic_xchg(&runner->nmi_pending, 1))
		apic->send_IPI_mask(cpumask_of(runner->cpu), NMI_VECTOR);

	/* From now, so that however slow a batch is, the task gets its turn. */
	hrtimer_set_expires(timer, ktime_add_ns(ktime_get(), PAUSE_NS));
	return HRTIMER_RESTART;
}

static void start_timer(void *data)
{
	struct runner *runner = data;
	enum hrtimer_mode mode = runner->side->context == IN_SOFTIRQ ?
				 HRTIMER_MODE_REL_PINNED_SOFT : HRTIMER_MODE_REL_PINNED_HARD;

	hrtimer_init(&runner->timer, CLOCK_MONOTONIC, mode);
	runner->timer.function = timer_fired;
	hrtimer_start(&runner->timer, PAUSE_NS, mode);
}

static int start_runner(struct runner *runner)
{
	int err;

	switch (runner->side->context) {
	case IN_KTHREAD:
		return start_kthread(runner);
	case IN_SYSCALL:
		return 0;
	case IN_NMI:
		err = register_nmi_handler(NMI_LOCAL, nmi_arrived, 0, "litmus");
		if (err)
			return err;
		fallthrough;
	default:
		return smp_call_function_single(runner->cpu, start_timer, runner, true);
	}
}

static void stop_runner(struct runner *runner)
{
	enum litmus_context context = runner->side->context;

	if (context == IN_KTHREAD)
		kthread_stop(runner->thread);
	else if (context != IN_SYSCALL)
		hrtimer_cancel(&runner->timer);

	if (context == IN_NMI) {
		while (atomic_read(&runner->nmi_pending))
			cond_resched();
		unregister_nmi_handler(NMI_LOCAL, "litmus");
	}
	runner->side = NULL;
}

/* The second side stops first, so it may use the stack of the first. */
void sides_stop(void)
{
	unsigned int i = ARRAY_SIZE(runners);

	while (i--)
		if (runners[i].side)
			stop_runner(&runners[i]);
	if (running && running->end)
		running->end();
	running = NULL;
}

int sides_start(const struct litmus_case *litmus)
{
	unsigned int i;
	int err;

	if (running)
		return -EBUSY;
	err = litmus->begin ? litmus->begin() : 0;
	if (err)
		return err;

	running = litmus;
	memset(runners, 0, sizeof(runners));
	for (i = 0; i < ARRAY_SIZE(runners); i++) {
		runners[i].side = &litmus->sides[i];
		runners[i].other = &runners[!i];
		runners[i].cpu = litmus->one_cpu || !cpu_online(i) ? 0 : i;
		err = start_runner(&runners[i]);
		if (err) {
			runners[i].side = NULL;
			sides_stop();
			break;
		}
	}
	return err;
}

static void run_in_caller(struct runner *runner)
{
	unsigned long end = jiffies + msecs_to_jiffies(STEP_MS);

	set_cpus_allowed_ptr(current, cpumask_of(runner->cpu));
	do {
		run_batch(runner);
		cond_resched();
	} while (time_before(jiffies, end));
	set_cpus_allowed_ptr(current, cpu_possible_mask);
}

void sides_step(const char __user *bytes)
{
	unsigned int i;

	litmus_user_bytes = bytes;
	for (i = 0; i < ARRAY_SIZE(runners); i++) {
		if (runners[i].side && runners[i].side->context == IN_SYSCALL) {
			run_in_caller(&runners[i]);
			return;
		}
	}
	msleep(STEP_MS);
}

void sides_show(struct seq_file *file)
{
	seq_printf(file, "%lu %lu %lu %lu\n",
		   READ_ONCE(runners[0].calls), READ_ONCE(runners[1].calls),
		   READ_ONCE(runners[0].contended), READ_ONCE(runners[1].contended));
}
