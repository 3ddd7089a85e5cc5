# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # main sets the variables.
# What both stages use.

# shellcheck source=tests/guest.sh
. "$here/../../guest.sh"

FAULTS=1000000000
exec {silence}<> <(:)

nap() {
	read -rt "$1" -u "$silence" || :
}

# Only tasks that ask for it get failures, and each counts "times" down.
set_up_faults() {
	local dir

	for dir in "$debugfs"/{failslab,fail_page_alloc}; do
		echo 0 >"$dir/verbose"
		echo N >"$dir/ignore-gfp-wait"
		echo Y >"$dir/task-filter"
		echo 100 >"$dir/probability"
		echo 200 >"$dir/interval"
		echo "$FAULTS" >"$dir/times"
	done
	echo 0 >"$debugfs/fail_page_alloc/min-order"
}

faults_so_far() {
	echo $((2 * FAULTS - $(<"$debugfs/failslab/times") - $(<"$debugfs/fail_page_alloc/times")))
}
