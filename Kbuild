# SPDX-License-Identifier: GPL-2.0

ccflags-y := -I$(src)/kmod -D'pr_fmt(fmt)="ksan: " fmt'

# Tracers run watched code, so ksan itself is never traced.
ccflags-remove-y := $(CC_FLAGS_FTRACE)

obj-m := ksan.o
ksan-y := $(addprefix kmod/, \
	main.o memory.o stats.o arch/x86.o \
	hooks/access.o hooks/annotations.o hooks/calls.o hooks/modules.o \
	detect/caught.o detect/detect.o detect/group.o detect/locks.o detect/pair.o \
	detect/shadow.o detect/site.o detect/stall.o detect/steer.o detect/watchpoint.o \
	record/buffer.o record/context.o record/depot.o record/image.o record/report.o \
	record/stack.o \
	export/debugfs.o export/findings.o export/format.o export/history.o export/panic.o)

ifeq ($(KSAN_KUNIT),y)
obj-m += tests/kunit/
endif
