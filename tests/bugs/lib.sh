# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Shared by the tests of the bugs that are not races.

# shellcheck source=tests/litmus/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../litmus/lib.sh"

here=$top/tests/bugs

# build KERNEL: leaves the modules in the current directory.
build() {
	make -sC "$top/userspace"
	ksan-build -k "$1" -o . "$builds/$1/bugs" 2>&1 | tee build.log
	clean_build build.log "$builds/$1/bugs"
}

# boot KERNEL ROUNDS [PATTERN]
boot() {
	list_skipped "$1"
	ksan-run -k "$1" -m "$builds/$1/bugs" "${vm_options[@]}" --no-load --timeout 600 --share . --console console \
		-- "$here/guest" "${@:2}" >guest.out 2>guest.log || :
	has guest.log '^finished$'
}
