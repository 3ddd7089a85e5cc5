# SPDX-License-Identifier: GPL-2.0
# The commands that people type; see Documentation/tools.rst. kbuild reads Kbuild.

PREFIX ?= /usr/local

# What the installed tools need to build ksan.ko and the plugin for any kernel.
installed = Kbuild userspace/instrument/Makefile userspace/instrument/cflags \
	$(wildcard tests/kernel/*.config) \
	$(wildcard userspace/instrument/*.cc userspace/instrument/*.hh) \
	$(shell find kmod -name '*.[chS]' ! -name '*.mod.c' -o -name '*.def') \
	$(shell find scripts -type f)
libdir = $(DESTDIR)$(PREFIX)/lib/ksan
bindir = $(DESTDIR)$(PREFIX)/bin
mandir = $(DESTDIR)$(PREFIX)/share/man/man1

all: tools
	@scripts/ksan-build $(if $(KDIR),-k '$(KDIR)') -o .
	@echo "Built ksan.ko for $$(PATH=$$PATH:/sbin modinfo -F vermagic ksan.ko | cut -d' ' -f1)."

tools:
	@scripts/install-packages --check build
	@$(MAKE) -s -C userspace

install: tools
	rm -rf '$(libdir)'
	install -D -t '$(libdir)/bin' build/ksan-symbolize build/ksan-probe build/ksan-replay
	@tar -c --mode=u=rwX,go=rX $(installed) | (umask 022 && tar -xm --no-same-owner -C '$(libdir)')
	install -d '$(bindir)'
	ln -sf ../lib/ksan/bin/ksan-symbolize ../lib/ksan/bin/ksan-probe \
		../lib/ksan/bin/ksan-replay ../lib/ksan/scripts/ksan-build \
		../lib/ksan/scripts/ksan-run '$(bindir)'
	@for tool in build/ksan-symbolize build/ksan-probe build/ksan-replay scripts/ksan-*; do \
		scripts/man-page $$tool >build/page.1 && \
		install -Dm644 build/page.1 '$(mandir)'/$${tool##*/}.1 || exit; \
	done

vpath %.c tests/drivers tests/probe

workloads = build/fileops build/shorttasks build/frames

$(workloads): tests/drivers/workers.c tests/drivers/workers.h
$(workloads) build/sharedops build/breakpoints: build/%: %.c
	@mkdir -p build
	@$(CC) -O2 -Wall -Wextra -Werror -pthread -o $@ $(filter %.c,$^)

workloads: $(workloads)

demo:
	@scripts/install-packages run
	@$(MAKE) -s build/fileops
	@scripts/ksan-run --in-tree fs/fat -- tests/drivers/fs-workload vfat seconds 10; status=$$?; \
	test $$status = 66 || { echo "The demo found no race: ksan-run exited $$status." >&2; exit 1; }

test:
	@scripts/install-packages test
	@tests/run

lint:
	@scripts/install-packages lint
	@tests/run tests/lint

bench:
	@scripts/install-packages bench
	@tests/bench/run

# The cache is shared with other checkouts and installed tools, so it stays.
clean:
	rm -rf build ksan.ko ksan-kunit.ko

.PHONY: all tools workloads install demo test lint bench clean
