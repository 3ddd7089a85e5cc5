# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # lib.sh sets the variables.
# The looping litmus cases, and the tests of ksan's files and budgets.

# shellcheck source=tests/litmus/judge-cases.sh
. "$here/judge-cases.sh"
# shellcheck source=tests/litmus/judge-files.sh
. "$here/judge-files.sh"

guest_command() {
	printf '%s\n' "$here/guest/main" ${quick:+load race_in_init run_cases}
}

judge_suite() {
	judge_cases
	[[ $quick ]] || judge_files
	verdict "the kernel has no complaint" ran_cleanly
}
