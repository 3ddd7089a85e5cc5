/* SPDX-License-Identifier: GPL-2.0 */
/* What each architecture provides for kprobes, debug registers and the lists of ksan-probe. */
#ifndef _KSAN_ARCH_TRAP_H
#define _KSAN_ARCH_TRAP_H

#include <linux/perf_event.h>
#include <linux/ptrace.h>

#include "abi/probe_list.h"

/**
 * ksan_arch_trapped_count() - find the context that a kprobe or a debug register stopped
 *
 * Context: The handler of that trap.
 * Return: the preempt_count() that the stopped code had.
 */
unsigned int ksan_arch_trapped_count(void);

/**
 * ksan_arch_traps_off() - keep the debug registers from trapping on this CPU
 *
 * Return: what ksan_arch_traps_on() needs.
 */
unsigned long ksan_arch_traps_off(void);

/**
 * ksan_arch_traps_on() - undo ksan_arch_traps_off()
 * @saved: what that returned
 */
void ksan_arch_traps_on(unsigned long saved);

/**
 * ksan_arch_may_trap() - test whether a debug register can safely watch an address
 * @address: a kernel address
 *
 * Return: false where the CPU itself, or its trap entry, may read it.
 */
bool ksan_arch_may_trap(unsigned long address);

/**
 * ksan_arch_retarget() - point a debug register elsewhere, without sleeping
 * @event: a hardware breakpoint that is active on this CPU
 * @address: the new target, aligned to @size
 * @size: 1, 2, 4 or 8
 * @writes_only: whether reads pass without a trap
 *
 * Context: Interrupts off.
 */
void ksan_arch_retarget(struct perf_event *event, unsigned long address, unsigned int size,
			bool writes_only);

/**
 * ksan_arch_can_trap_writes_only() - test whether a debug register may leave reads out
 *
 * Return: false under an emulator that mishandles such a register.
 */
bool ksan_arch_can_trap_writes_only(void);

/**
 * ksan_arch_trap_loses_interrupts() - test whether a debug register would hang an emulator
 * @address: the register's target
 *
 * Return: true under an emulator, if an interrupt's frame may be pushed onto @address.
 */
bool ksan_arch_trap_loses_interrupts(unsigned long address);

/**
 * ksan_arch_may_miss_patches() - test whether a CPU may go on running code that was patched
 *
 * Return: true under an emulator.
 */
bool ksan_arch_may_miss_patches(void);

/**
 * ksan_arch_is_stale_breakpoint() - test for a hit on a breakpoint that is gone
 * @address: of the kprobe that has just been hit
 *
 * Return: true if an emulator has run a breakpoint that was already patched out.
 */
bool ksan_arch_is_stale_breakpoint(const void *address);

/**
 * ksan_arch_site_is_valid() - check the architecture's members of a site from user space
 * @site: the site
 *
 * Return: whether the two functions below can safely be given it.
 */
bool ksan_arch_site_is_valid(const struct ksan_list_site *site);

/**
 * ksan_arch_site_matches() - compare a site with the running code
 * @site: the site
 * @code: where its instruction should be
 * @displacement: gets the instruction's displacement, as loading has relocated it
 *
 * Return: false if the code has been patched, or is another build's.
 */
bool ksan_arch_site_matches(const struct ksan_list_site *site, const void *code,
			    long *displacement);

/**
 * ksan_arch_site_address() - compute the address that a probed instruction will touch
 * @site: the instruction
 * @displacement: from ksan_arch_site_matches()
 * @next_pc: the address of the next instruction
 * @regs: the registers at the kprobe
 *
 * Return: the address of its first byte.
 */
unsigned long ksan_arch_site_address(const struct ksan_list_site *site, long displacement,
				     unsigned long next_pc, const struct pt_regs *regs);

/**
 * ksan_arch_string_is_at() - test whether a trap may have come from a string instruction
 * @end: the address after the string instruction
 * @pc: where the trap stopped, which is the instruction's start if it has more to copy
 *
 * Return: whether @pc is that instruction's end or its start.
 */
bool ksan_arch_string_is_at(unsigned long end, unsigned long pc);

/**
 * ksan_arch_string_stored() - tell which operand of a string instruction has trapped
 * @regs: the registers at the trap
 * @address: what the debug register watches
 *
 * Return: true if the instruction stored there, and false if it loaded.
 */
bool ksan_arch_string_stored(const struct pt_regs *regs, unsigned long address);

#endif
