# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Shared by the litmus tests.

# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# shellcheck disable=SC2034 # For the tests.
here=$top/tests/litmus
builds=${KSAN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ksan}/litmus

# More for ksan-run, such as "--cpus 8".
# shellcheck disable=SC2034
read -ra vm_options <<<"${LITMUS_VM-}"

# copy_to_cache SOURCE NAME: bring $builds/NAME up to date, keeping what was built
# there, and keep other runs out of it until this shell exits.
copy_to_cache() {
	local fd

	mkdir -p "$builds/$2" && exec {fd}>"$builds/$2.lock" && flock "$fd" &&
		rsync -rc "$1/" "$builds/$2/"
}

# list_skipped KERNEL: for the guest, which leaves out the cases that ./skipped names.
list_skipped() {
	local list=$top/tests/kernels/not-on-${1##*-}

	if [[ -f $list ]]; then
		grep -E '^\w' "$list"
	fi >skipped
}

# clean_build LOG DIR: a warning shows only when its file is compiled, so such a build is not kept.
clean_build() {
	lacks "$1" 'warning|WARNING|objtool' && return
	rm -rf "$2"
	return 1
}
