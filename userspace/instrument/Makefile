# SPDX-License-Identifier: GPL-2.0
# The GCC plugin. CC is the compiler that will load it.

O ?= ../../build/instrument

ksan_abi_dir := ../../kmod/abi
include $(ksan_abi_dir)/version.mk

arch := $(patsubst x86_64,x86,$(firstword $(subst -, ,$(shell $(CC) -dumpmachine))))
sources := $(filter-out arch_%,$(wildcard *.cc)) arch_$(arch).cc
headers := $(wildcard *.hh $(ksan_abi_dir)/*.* $(ksan_abi_dir)/*/*.*)
flags := -std=gnu++17 -fno-rtti -Wall -Wextra -DKSAN_ABI_VERSION=$(ksan_abi_version) \
	 -isystem $(shell $(CC) -print-file-name=plugin)/include

$(O)/ksan.so: $(sources:%.cc=$(O)/%.o)
	$(CXX) -shared -o $@ $^

$(O)/%.o: %.cc $(headers)
	@mkdir -p $(O)
	$(CXX) $(flags) $(CXXFLAGS) -O1 -fPIC -c -o $@ $<

# One target for each file, so that make -j runs them side by side.
tidy_targets := $(sources:%=tidy-%)

tidy: $(tidy_targets)

$(tidy_targets): tidy-%:
	clang-tidy --quiet $* -- $(flags)

.PHONY: tidy $(tidy_targets)
