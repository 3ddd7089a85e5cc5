# SPDX-License-Identifier: GPL-2.0
#
#   make [O=DIR] [SANITIZE=1]   DIR/ksan-symbolize, DIR/ksan-probe and DIR/ksan-replay,
#                               optionally under ASan and UBSan
#   make parser-test            DIR/parser-test, which tests/userspace/run runs
#   make tidy                   clang-tidy on the sources and tests
#   make clean

O ?= ../build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
CLANG_TIDY ?= clang-tidy

packages := libdw libelf json-c glib-2.0

ifneq ($(MAKECMDGOALS),clean)
ifneq ($(shell $(PKG_CONFIG) --exists $(packages) && echo found),found)
$(error the tools need $(packages); on Debian, install pkg-config libdw-dev libjson-c-dev libglib2.0-dev)
endif
# As system headers, the libraries' own code is exempt from our warnings.
includes := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(packages)))
libraries := $(shell $(PKG_CONFIG) --libs $(packages))
endif

language := -std=gnu11 -D_GNU_SOURCE -iquote common -iquote symbolize -iquote ../kmod $(includes)
warnings := -Wall -Wextra -Werror -Wshadow -Wmissing-prototypes -Wno-unused-parameter

ifeq ($(SANITIZE),1)
flavour := sanitized
sanitizers := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
else
flavour := plain
endif

objdir := $(O)/tools-$(flavour)
sources := $(wildcard common/*.c symbolize/*.c probe/*.c replay/*.c)
tests := ../tests/userspace/parser-test.c
objects = $(patsubst %.c,$(objdir)/%.o,$(filter $(1)/%,$(sources)))
parser := $(addprefix $(objdir)/symbolize/,fields.o line.o listing.o parse.o report.o)
tools := $(O)/ksan-symbolize $(O)/ksan-probe $(O)/ksan-replay
programs := $(tools) $(O)/parser-test

vpath %.c ../tests/userspace

.PHONY: all parser-test tidy clean FORCE
all: $(tools)
parser-test: $(O)/parser-test

$(O)/ksan-symbolize: $(call objects,symbolize) $(call objects,common)
$(O)/ksan-probe: $(call objects,probe) $(call objects,common)
$(O)/ksan-replay: $(call objects,replay) $(call objects,common) \
	$(filter-out %/main.o %/options.o,$(call objects,symbolize))
# Zydis comes with no pkg-config file.
$(O)/ksan-probe: libraries += -lZydis
$(O)/parser-test: $(objdir)/parser-test.o $(parser)
$(programs): $(O)/tools-flavour
	$(CC) $(CFLAGS) $(sanitizers) $(LDFLAGS) -o $@ $(filter %.o,$^) $(libraries)

# Changes only when SANITIZE does, which has to relink the programs.
$(O)/tools-flavour: FORCE
	@mkdir -p $(@D)
	@grep -qsx $(flavour) $@ || echo $(flavour) >$@

$(objdir)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(language) $(warnings) $(CPPFLAGS) $(CFLAGS) $(sanitizers) -MMD -MP -c -o $@ $<

tidy:
	$(CLANG_TIDY) --quiet --config-file=.clang-tidy $(sources) $(tests) -- $(language)

clean:
	rm -rf $(programs) $(O)/tools-flavour $(O)/tools-plain $(O)/tools-sanitized

-include $(wildcard $(objdir)/*.d $(objdir)/*/*.d)
