# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Sourced by the parts of the benchmark.

set -euo pipefail
shopt -s inherit_errexit

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
top=${here%/tests/bench}
PATH=$top/scripts:$top/build:$PATH:/usr/sbin:/sbin
work=${KSAN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ksan}/bench

# shellcheck disable=SC2034 # For the parts.
rounds=${BENCH_ROUNDS:-5} seconds=${BENCH_SECONDS:-8}
# shellcheck disable=SC2034
read -ra workloads <<<"${BENCH_WORKLOADS:-vfat ext4 bridge tasks}"

make -sC "$top" tools workloads

# enter_results PART: an empty directory for what the guests leave.
enter_results() {
	rm -rf "$work/results/$1"
	mkdir -p "$work/results/$1"
	cd "$work/results/$1"
}

# build_watched WORKLOAD...
build_watched() (
	local paths=()

	[[ ! $* =~ vfat|tasks ]] || paths+=(fs/fat)
	[[ ! $* =~ ext4 ]] || paths+=(fs/jbd2 fs/ext4)
	[[ ! $* =~ bridge ]] || paths+=(net/bridge/bridge.ko)
	mkdir -p "$work/watched"
	cd "$work/watched"
	ksan-build -k bench --in-tree -o modules "${paths[@]}" >/dev/null
)

# boot bench|kcsan SCRIPT ARGUMENT...: SCRIPT loads what it needs, and writes to this directory.
boot() {
	ksan-run -k "$1" --plain --no-load --share . --patience 120 --append printk.devkmsg=on -- \
		"$here/guest/$2" "${@:3}"
}

# summarize PROGRAM [JQ OPTION]...: standard input is JSON.
summarize() {
	jq -rs -L "$here" "${@:2}" "include \"figures\"; $1"
}
