// SPDX-License-Identifier: GPL-2.0

#include <linux/hash.h>
#include <linux/sched/clock.h>
#include <linux/uaccess.h>

#include "arch/arch.h"
#include "arch/trap.h"
#include "lib/budget.h"
#include "probe/uninstrumented.h"
#include "abi/abi.h"
#include "base/irq_work.h"
#include "base/params.h"
#include "probe/probe.h"
#include "base/stats.h"

/* More than this for one trap went to something else, such as the hypervisor. */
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

/* Sending IPIs is not safe where they may be being sent, which is with interrupts off. */
static bool may_stall(struct pt_regs *regs)
{
	return !regs_irqs_disabled(regs) && ksan_probe_budget_allows(0);
}

static void watch(struct ksan_probe *probe, struct pt_regs *regs, bool in_quota, u64 now)
{
	const struct ksan_list_site *site = probe->site;
	unsigned long end = (unsigned long)probe->kprobe.addr + site->length;
	struct ksan_stall stall = { .steered = READ_ONCE(probe->suspect), .traps = true };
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
	if (ksan_stock_access(access, end, regs, stalls ? &stall : NULL))
		WRITE_ONCE(probe->suspect, true);
}

static int before_step(struct kprobe *kprobe, struct pt_regs *regs)
{
	struct ksan_probe *probe = container_of(kprobe, struct ksan_probe, kprobe);
	/* A trap in here, and a kprobe in its handler, would leave no room for one in an NMI. */
	unsigned long traps = ksan_arch_traps_off();
	int quota = atomic_dec_return(&probe->quota);
	u64 start = sched_clock(), end;
	bool alarm = !quota;

	ksan_count(probe_hits);
	if (ksan_emulated && !ksan_arch_is_breakpoint(kprobe->addr)) {
		WRITE_ONCE(probe->lingers, true);
		alarm = true;
	} else if ((ksan_arch_trapped_count() & NMI_MASK) || kprobe->nmissed) {
		WRITE_ONCE(probe->unfit, true);
		alarm = true;
	} else if (READ_ONCE(ksan_enabled)) {
		watch(probe, regs, quota >= 0, start);
	}
	if (alarm)
		ksan_kick(probe->alarm);

	end = sched_clock();
	ksan_probe_budget_spend(min_t(u64, end - start, 2 * ksan_params.stall_max_us * NSEC_PER_USEC));
	__this_cpu_write(stepped_at, end);
	ksan_arch_traps_on(traps);
	return 0;
}

/*
 * A hit is two traps, and this is one trap after the other handler. Having it also
 * keeps the probe from becoming a jump, which would move its neighbours.
 */
static void after_step(struct kprobe *kprobe, struct pt_regs *regs, unsigned long flags)
{
	ksan_probe_budget_spend(2 * min_t(u64, sched_clock() - __this_cpu_read(stepped_at),
					  LONGEST_TRAP_NS));
}

/* The running code may have been patched, or be another build after all. */
static bool read_site(const struct ksan_list_site *site, const void *address, long *displacement)
{
	u8 bytes[sizeof(site->bytes)];
	unsigned int i;
	s32 wide = 0;

	if (copy_from_kernel_nofault(bytes, address, site->length))
		return false;
	for (i = 0; i < site->length; i++)
		if (bytes[i] != site->bytes[i] && !(site->relocated & BIT(i)))
			return false;

	memcpy(&wide, bytes + site->displacement_at, site->displacement_size);
	*displacement = site->displacement_size == 1 ? (s8)wide : wide;
	return true;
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

	if (!read_site(site, probe->kprobe.addr, &probe->displacement))
		return -EILSEQ;
	return register_kprobe(&probe->kprobe);
}
