# SPDX-License-Identifier: GPL-2.0
# The commands that people type; see Documentation/tools.rst. kbuild reads Kbuild.

PREFIX ?= /usr/local
DOCDIR ?= $(PREFIX)/share/doc/ksan

programs = ksan-symbolize ksan-probe ksan-replay
scripts = ksan-build ksan-run

# What the installed tools need to build ksan.ko and the plugin for any kernel.
installed = Kbuild userspace/instrument/Makefile userspace/instrument/cflags \
	$(wildcard tests/kernel/*.config) \
	$(wildcard userspace/instrument/*.cc userspace/instrument/*.hh) \
	$(shell find kmod -name '*.[chS]' ! -name '*.mod.c' -o -name '*.def' -o -name '*.mk' -o -name '*.sh') \
	$(shell find scripts -type f ! -name demo ! -name man-page ! -name install-packages)
libdir = $(DESTDIR)$(PREFIX)/lib/ksan
bindir = $(DESTDIR)$(PREFIX)/bin
mandir = $(DESTDIR)$(PREFIX)/share/man/man1
docdir = $(DESTDIR)$(DOCDIR)

all: tools
	@scripts/install-packages --check build
	@scripts/ksan-build $(if $(KDIR),-k '$(KDIR)') -o .
	@echo "Built ksan.ko for $$(PATH=$$PATH:/sbin modinfo -F vermagic ksan.ko | cut -d' ' -f1)."

tools:
	@scripts/install-packages --check tools
	@$(MAKE) -s -C userspace

install: tools
	rm -rf '$(libdir)'
	install -D -t '$(libdir)/bin' $(programs:%=build/%)
	@tar -c --mode=u=rwX,go=rX $(installed) | (umask 022 && tar -xm --no-same-owner -C '$(libdir)')
	install -d '$(bindir)'
	ln -sf $(programs:%=../lib/ksan/bin/%) $(scripts:%=../lib/ksan/scripts/%) '$(bindir)'
	@for tool in $(programs:%=build/%) $(scripts:%=scripts/%); do \
		scripts/man-page $$tool >build/page.1 && \
		install -Dm644 build/page.1 '$(mandir)'/$${tool##*/}.1 || exit; \
	done
	install -Dm644 -t '$(docdir)' README.md CHANGELOG.md
	install -Dm644 -t '$(docdir)/Documentation' Documentation/*.rst Documentation/*.svg

uninstall:
	rm -rf '$(libdir)' '$(docdir)/Documentation'
	rm -f $(foreach tool,$(programs) $(scripts),'$(bindir)/$(tool)' '$(mandir)/$(tool).1') \
		'$(docdir)/README.md' '$(docdir)/CHANGELOG.md'

vpath %.c tests/drivers tests/probe

workloads = build/fileops build/shorttasks build/frames

$(workloads): tests/drivers/workers.c tests/drivers/workers.h
$(workloads) build/sharedops build/breakpoints: build/%: %.c
	@mkdir -p build
	@$(CC) -O2 -Wall -Wextra $(CFLAGS) -pthread -o $@ $(filter %.c,$^)

workloads: $(workloads)

demo:
	@scripts/install-packages run
	@scripts/demo $(if $(KDIR),'$(KDIR)')

# tests/tiers says what each of these runs.
check test test-all lint:
	@scripts/install-packages $@
	@tests/run --tier $@

stress:
	@scripts/install-packages test-all
	@STRESS_SECONDS=1800 STRESS_CYCLES=200 STRESS_WORKLOADS='vfat ext4 bridge' tests/run tests/stress

bench:
	@scripts/install-packages bench
	@tests/bench/run

# The cache is shared with other checkouts and installed tools, so it stays.
clean:
	rm -rf build ksan.ko ksan-kunit.ko

.PHONY: all tools workloads install uninstall demo check test test-all lint stress bench clean
