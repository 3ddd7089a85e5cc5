# SPDX-License-Identifier: GPL-2.0

ksan_abi_dir := $(src)/kmod/abi
include $(ksan_abi_dir)/version.mk

subdir-ccflags-y := $(shell $(CONFIG_SHELL) $(ksan_abi_dir)/features.sh $(srctree))
ccflags-y := -I$(src)/kmod -DKSAN_ABI_VERSION=$(ksan_abi_version) -D'pr_fmt(fmt)="ksan: " fmt'

# A newer compiler's warning must not stop a user whose kernel has CONFIG_WERROR.
subdir-ccflags-y += $(if $(filter -Werror,$(KCFLAGS)),,-Wno-error)

# Tracers run instrumented code, so ksan itself is never traced.
ccflags-remove-y := $(CC_FLAGS_FTRACE)

# The folders are in the order of their layers, from the bottom. Each may include only
# abi/ and those that come before it here, which tests/layers checks.
obj-m := ksan.o
ksan-y += $(addprefix kmod/base/, memory.o params.o stats.o)
ksan-y += $(addprefix kmod/arch/x86/, cpu.o qemu.o site.o trap.o)
ksan-y += $(addprefix kmod/lib/, clock.o depot.o intern.o lru.o tracepoint.o)
ksan-y += $(addprefix kmod/context/, context.o current.o held_locks.o history.o image.o \
	object.o origin.o pool.o stack.o storage.o trace.o)
ksan-y += $(addprefix kmod/report/, buffer.o finding.o log.o wake.o)
ksan-y += $(addprefix kmod/sampling/, call.o gate.o group.o register.o replay.o sampler.o \
	site.o site_stats.o stack_budget.o)
ksan-y += $(addprefix kmod/watchpoint/, catch.o debugreg.o insn_table.o pair.o policy.o \
	shadow.o stall.o watchpoint.o)
ksan-y += $(addprefix kmod/hb/, callback.o deferred.o floor.o heap.o kthread.o past_access.o \
	primitives.o sync.o unmodelled.o unordered.o workqueue.o)
ksan-y += $(addprefix kmod/locking/, atomic.o exempt.o graph.o leaks.o lockstate.o \
	observe.o operations.o order.o ownership.o)
ksan-y += $(addprefix kmod/probe/, probe.o rotation.o target.o uninstrumented.o)
ksan-y += $(addprefix kmod/export/, console.o coverage.o debugfs.o findings.o format.o \
	history.o panic.o probes.o replay.o trace.o)
ksan-y += $(addprefix kmod/hooks/, access.o annotations.o callbacks.o calls.o examine.o \
	exits.o frees.o modules.o sleeps.o trace.o)
ksan-y += kmod/main.o

ifeq ($(KSAN_KUNIT),y)
obj-m += tests/kunit/
endif
