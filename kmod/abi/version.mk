# SPDX-License-Identifier: GPL-2.0
# The version of the ABI between ksan.ko and instrumented code is a checksum of the files
# that define it, so no change can leave it behind. The includer sets ksan_abi_dir.
#
# lockless.def, models.def and sleepers.def are left out, as only the plugin reads them. So is
# the list of probes, which instrumented code does not use.

ksan_abi_files := $(addprefix $(ksan_abi_dir)/,abi.h effects.def features.sh hooks.h instrument.h models.h) \
	$(sort $(wildcard $(ksan_abi_dir)/*/inline.h))
ksan_abi_version := $(firstword $(shell cat $(ksan_abi_files) | cksum))
