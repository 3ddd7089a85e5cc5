# SPDX-License-Identifier: GPL-2.0

ccflags-y := -I$(src)/kmod -D'pr_fmt(fmt)="ksan: " fmt'

# Tracers run watched code, so ksan itself is never traced.
ccflags-remove-y := $(CC_FLAGS_FTRACE)

obj-m := ksan.o
ksan-y := $(addprefix kmod/, main.o memory.o stats.o tracepoint.o)
ksan-y += $(addprefix kmod/arch/, x86.o x86-patch.o x86-trap.o)
ksan-y += $(addprefix kmod/hooks/, access.o annotations.o callbacks.o calls.o exits.o frees.o \
	modules.o trace.o)
ksan-y += $(addprefix kmod/probe/, probe.o rotation.o target.o)
ksan-y += $(addprefix kmod/detect/, blame.o callback.o caught.o detect.o facts.o group.o heap.o \
	order.o pair.o primitives.o replay.o sampler.o shadow.o site.o stall.o steer.o stock.o \
	sync.o trail.o trap.o unordered.o watchpoint.o witness.o)
ksan-y += $(addprefix kmod/check/, atomic.o leaks.o lockgraph.o locking.o lockorder.o lockstate.o \
	observe.o ownership.o)
ksan-y += $(addprefix kmod/record/, buffer.o clock.o context.o depot.o finding.o history.o image.o \
	listing.o locks.o object.o origin.o pool.o report.o stack.o store.o trace.o)
ksan-y += $(addprefix kmod/export/, console.o coverage.o debugfs.o findings.o format.o history.o \
	panic.o probes.o replay.o trace.o)

ifeq ($(KSAN_KUNIT),y)
obj-m += tests/kunit/
endif
