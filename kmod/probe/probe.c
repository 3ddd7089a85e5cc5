// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/sched/clock.h>

#include "abi/abi.h"
#include "arch/arch.h"
#include "arch/trap.h"
#include "base/irq_work.h"
#include "base/params.h"
#include "base/stats.h"
#include "lib/budget.h"
#include "probe/probe.h"
#include "probe/uninstrumented.h"

/* Any more time than this for one trap went to something else, such as the hypervisor. */
#define LONGEST_TRAP_NS (20 * NSEC_PER_USEC)

static struct ksan_budget budget;
static DEFINE_PER_CPU(u64, stepped_at);

static unsigned int share(void)
{
	return ksan_params.probe_percent * 100;
}

bool ksan_probe_budget_allows(unsigned int rank)
{
	return ksan_budget_allows(&budget, share(), sched_clock(), rank);
}

void ksan_probe_budget_spend(u64 length)
{
	ksan_budget_spend(&budget, share(), sched_clock(), length);
	ksan_add(probe_ns, length);
}

/* A stall sends IPIs, which is not safe with interrupts off: the probe may be in code that does. */
static bool may_stall(struct pt_regs *regs)
{
	return !regs_irqs_disabled(regs) && ksan_probe_budget_allows(0);
}

static void watch(struct ksan_probe *probe, struct pt_regs *regs, bool in_quota, u64 now)
{
	const struct ksan_list_site *site = probe->site;
	unsigned long end = (unsigned long)probe->kprobe.addr + site->length;
	struct ksan_stall stall = { .targeted = READ_ONCE(probe->promising), .debugregs = true };
	struct ksan_access access = {
		.address = ksan_arch_site_address(site, probe->displacement, end, regs),
		.size = site->size,
		.type = site->write ? KSAN_ACCESS_WRITE : 0,
	};
	bool stalls = in_quota && may_stall(regs);

	if (stalls) {
		stall.length = ksan_params.stall_max_us * NSEC_PER_USEC >> (1 + hash_64(now, 8) % 3);
		WRITE_ONCE(probe->stalls, probe->stalls + 1);
	}
	if (ksan_uninstrumented_access(access, end, regs, stalls ? &stall : NULL))
		WRITE_ONCE(probe->promising, true);
}

static int before_step(struct kprobe *kprobe, struct pt_regs *regs)
{
	struct ksan_probe *probe = container_of(kprobe, struct ksan_probe, kprobe);
	/* Kprobes nest only so deep, and a debug trap here could use up the level that an NMI needs. */
	unsigned long traps = ksan_arch_traps_off();
	int quota = atomic_dec_return(&probe->quota);
	u64 start = sched_clock(), end;
	bool alarm = !quota;

	ksan_count(probe_hits);
	if (ksan_arch_is_stale_breakpoint(kprobe->addr)) {
		WRITE_ONCE(probe->stale_breakpoint, true);
		alarm = true;
	} else if ((ksan_arch_trapped_count() & NMI_MASK) || kprobe->nmissed) {
		WRITE_ONCE(probe->unusable, true);
		alarm = true;
	} else if (READ_ONCE(ksan_enabled)) {
		watch(probe, regs, quota >= 0, start);
	}
	if (alarm)
		ksan_queue_irq_work(probe->alarm);

	end = sched_clock();
	ksan_probe_budget_spend(min_t(u64, end - start, 2 * ksan_params.stall_max_us * NSEC_PER_USEC));
	__this_cpu_write(stepped_at, end);
	ksan_arch_traps_on(traps);
	return 0;
}

/*
 * A hit costs two traps, and the time since before_step() is that of one. Having this handler
 * also keeps the probe from being optimised into a jump, which would move the next instructions.
 */
static void after_step(struct kprobe *kprobe, struct pt_regs *regs, unsigned long flags)
{
	ksan_probe_budget_spend(2 * min_t(u64, sched_clock() - __this_cpu_read(stepped_at),
					  LONGEST_TRAP_NS));
}

int ksan_probe_register(struct ksan_probe *probe, const struct ksan_list_site *site,
			unsigned long text, struct irq_work *alarm)
{
	*probe = (struct ksan_probe) {
		.kprobe = {
			.addr = (kprobe_opcode_t *)(text + site->offset),
			.pre_handler = before_step,
			.post_handler = after_step,
			.flags = KPROBE_FLAG_DISABLED,
		},
		.site = site,
		.alarm = alarm,
	};

	if (!ksan_arch_site_matches(site, probe->kprobe.addr, &probe->displacement))
		return -EILSEQ;
	return register_kprobe(&probe->kprobe);
}
