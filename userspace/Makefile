# SPDX-License-Identifier: GPL-2.0
#
#   make [O=DIR] [SANITIZE=1]   DIR/ksan-symbolize, optionally under ASan and UBSan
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
$(error ksan-symbolize needs $(packages); on Debian, install pkg-config libdw-dev libjson-c-dev libglib2.0-dev)
endif
# As system headers, the libraries' own code is exempt from our warnings.
includes := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(packages)))
libraries := $(shell $(PKG_CONFIG) --libs $(packages))
endif

language := -std=gnu11 -D_GNU_SOURCE -iquote symbolize $(includes)
warnings := -Wall -Wextra -Werror -Wshadow -Wmissing-prototypes -Wno-unused-parameter

ifeq ($(SANITIZE),1)
flavour := sanitized
sanitizers := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
else
flavour := plain
endif

objdir := $(O)/symbolize-$(flavour)
sources := $(wildcard symbolize/*.c)
tests := ../tests/userspace/parser-test.c
objects := $(sources:symbolize/%.c=$(objdir)/%.o)
parser := $(addprefix $(objdir)/,fields.o line.o parse.o report.o)

vpath %.c symbolize ../tests/userspace

.PHONY: all parser-test tidy clean FORCE
all: $(O)/ksan-symbolize
parser-test: $(O)/parser-test

$(O)/ksan-symbolize: $(objects)
$(O)/parser-test: $(objdir)/parser-test.o $(parser)
$(O)/ksan-symbolize $(O)/parser-test: $(O)/symbolize-flavour
	$(CC) $(CFLAGS) $(sanitizers) $(LDFLAGS) -o $@ $(filter %.o,$^) $(libraries)

# Changes only when SANITIZE does, which has to relink the programs.
$(O)/symbolize-flavour: FORCE | $(objdir)
	@grep -qsx $(flavour) $@ || echo $(flavour) >$@

$(objdir)/%.o: %.c Makefile | $(objdir)
	$(CC) $(language) $(warnings) $(CPPFLAGS) $(CFLAGS) $(sanitizers) -MMD -MP -c -o $@ $<

$(objdir):
	mkdir -p $@

tidy:
	$(CLANG_TIDY) --quiet --config-file=.clang-tidy $(sources) $(tests) -- $(language)

clean:
	rm -rf $(O)/ksan-symbolize $(O)/parser-test $(O)/symbolize-flavour \
		$(O)/symbolize-plain $(O)/symbolize-sanitized

-include $(wildcard $(objdir)/*.d)
