# SPDX-License-Identifier: GPL-2.0
#
#   make [O=DIR] [SANITIZE=1]   DIR/ksan-symbolize, DIR/ksan-probe and DIR/ksan-replay,
#                               optionally under ASan and UBSan
#   make parser-test            DIR/parser-test, which tests/userspace/run runs
#   make CC=clang SANITIZE=fuzz fuzzers
#                               DIR/fuzz-*, which tests/fuzz/fuzz.test runs
#   make [-j] tidy              clang-tidy on the sources and tests
#   make tidy/probe/pick.c      clang-tidy on one file
#   make clean

O ?= ../build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
CLANG_TIDY ?= clang-tidy

# The folder of common/ and of probe/ that has the architecture's code.
arch := x86
# Zydis, the decoder, comes with no pkg-config file.
x86_probe_libraries := -lZydis

packages := libdw libelf json-c glib-2.0

ifneq ($(MAKECMDGOALS),clean)
ifneq ($(shell $(PKG_CONFIG) --exists $(packages) && echo found),found)
$(error the tools need $(packages); on Debian, install pkg-config libdw-dev libjson-c-dev libglib2.0-dev)
endif
ifneq ($(shell $(CC) -E -xc -include Zydis/Zydis.h /dev/null >/dev/null 2>&1 && echo found),found)
$(error the tools need the headers of Zydis 4; on Debian, install libzydis-dev)
endif
# As system headers, the libraries' own code is exempt from our warnings.
includes := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(packages)))
libraries := $(shell $(PKG_CONFIG) --libs $(packages))
endif

# Every folder may include common/. Only replay/ and the tests may include symbolize/.
language = -std=gnu11 -D_GNU_SOURCE -iquote common -iquote ../kmod $(includes) \
	$(if $(filter common/% probe/%,$<),,-iquote symbolize)
warnings := -Wall -Wextra -Wshadow -Wmissing-prototypes -Wno-unused-parameter

checks := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
ifeq ($(SANITIZE),1)
flavour := sanitized
sanitizers := $(checks)
else ifeq ($(SANITIZE),fuzz)
flavour := fuzz
sanitizers := $(checks) -fsanitize=fuzzer-no-link
# The fuzzers need clang, which gives this warning for more initializers than GCC does.
warnings += -Wno-missing-field-initializers
else
flavour := plain
endif

objdir := $(O)/tools-$(flavour)
sources := $(wildcard common/*.c common/$(arch)/*.c symbolize/*.c probe/*.c probe/$(arch)/*.c replay/*.c)
tests := ../tests/userspace/parser-test.c $(wildcard ../tests/fuzz/*.c)
objects = $(patsubst %.c,$(objdir)/%.o,$(filter $(1)/%,$(sources)))
parser := $(addprefix $(objdir)/symbolize/,fields.o line.o listing.o parse.o report.o)
tools := $(O)/ksan-symbolize $(O)/ksan-probe $(O)/ksan-replay
fuzzers := $(addprefix $(O)/fuzz-,reports suppressions baselines kallsyms lists)
programs := $(tools) $(O)/parser-test $(fuzzers)
symbolizer := $(filter-out %/main.o %/options.o,$(call objects,symbolize)) $(call objects,common)
tidy_targets := $(addprefix tidy/,$(sources) $(tests))

vpath %.c ../tests/userspace ../tests/fuzz

.PHONY: all parser-test fuzzers tidy $(tidy_targets) clean FORCE
all: $(tools)
parser-test: $(O)/parser-test
fuzzers: $(fuzzers)

$(O)/ksan-symbolize: $(call objects,symbolize) $(call objects,common)
$(O)/ksan-probe: $(call objects,probe) $(call objects,common)
$(O)/ksan-replay: $(call objects,replay) $(symbolizer)
$(O)/ksan-probe: libraries += $($(arch)_probe_libraries)
$(O)/parser-test: $(objdir)/parser-test.o $(parser)
$(fuzzers): $(O)/fuzz-%: $(objdir)/%.o $(objdir)/support.o $(objdir)/probe/saved.o $(symbolizer)
$(fuzzers): libraries += -fsanitize=fuzzer
$(programs): $(O)/tools-flavour
	$(CC) $(CFLAGS) $(sanitizers) $(LDFLAGS) -o $@ $(filter %.o,$^) $(libraries)

# Changes only when SANITIZE does, which has to relink the programs.
$(O)/tools-flavour: FORCE
	@mkdir -p $(@D)
	@grep -qsx $(flavour) $@ || echo $(flavour) >$@

$(objdir)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(language) $(warnings) $(CPPFLAGS) $(CFLAGS) $(sanitizers) -MMD -MP -c -o $@ $<

tidy: $(tidy_targets)
$(tidy_targets): tidy/%: %
	$(CLANG_TIDY) --quiet --config-file=.clang-tidy $< -- $(language)

clean:
	rm -rf $(programs) $(O)/tools-flavour $(O)/tools-plain $(O)/tools-sanitized $(O)/tools-fuzz

-include $(wildcard $(objdir)/*.d $(objdir)/*/*.d $(objdir)/*/*/*.d)
