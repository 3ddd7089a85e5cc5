# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Runs the three suites of cases: the looping and the run-once litmus cases, and the bugs.
# A suite's directory has its cases in module/, and a suite.sh with two functions:
# guest_command prints what the guest is to run, a word a line, and judge_suite gives
# the results.

# shellcheck source=tests/vm.sh
. "$(dirname "${BASH_SOURCE[0]}")/../vm.sh"

here=$top/tests/litmus
declare -A suite_dirs=([looping]=$here [once]=$here/once [bugs]=$top/tests/bugs)

# More for ksan-run, such as "--cpus 8".
read -ra vm_options <<<"${LITMUS_VM-}"

# If set, each case gets one round, and the tests that are not of one case are left out.
# shellcheck disable=SC2034 # For the suites.
quick=

# verdict NAME COMMAND...
verdict() {
	check "$label: $1" "${@:2}"
}

# list_skipped KERNEL: writes ./to-skip for the guest, with the comment above a case as its reason.
# $flavour can name another list than the kernel's.
list_skipped() {
	local list=$top/tests/kernels/not-on-${flavour:-${1##*-}}

	if [[ -f $list ]]; then
		awk '/^# / { reason = substr($0, 3) } /^[a-z]/ { print $1, reason }' "$list"
	fi >to-skip
}

# skip_case CASE REASON...
skip_case() {
	skip "$label: $1" "${*:2}"
}

# The guest's script has no error, and neither has the kernel.
ran_cleanly() {
	no_complaint console
	lacks guest.log 'line [0-9]+:|ERROR'
}

enter_suite() {
	# shellcheck source=/dev/null
	cd "$1" && . "${suite_dirs[$1]}/suite.sh"
}

prepare_suite() {
	enter_suite "$1" && list_skipped "$kernel" && guest_command >guest.command || exit
	verdict "the cases build with no warning from the compiler or objtool" \
		build_cases "$kernel" "$builds/$kernel/$1"
}

# split_console SUITE...: each gets the part that the kernel printed during its turn.
split_console() {
	awk -v suite="$1" '/ the next suite is [a-z]+$/ { suite = $NF }
		{ print >(suite "/console") }' console
}

finish_suite() {
	# ksan-run's own messages say why a guest has stopped.
	cat guest.log >>"$1/guest.log" && enter_suite "$1" || exit
	verdict "the guest runs to its end" guest_finished
	judge_suite
	[[ ! -e skipped ]] || for_each_line skipped skip_case
	keep_files "$1-$label"
}

# run_suites LABEL KERNEL SUITE...: in one boot, and in that order. The bug suite leaves
# ksan loaded, so it must be the last. Call this through in_subshell.
run_suites() {
	local label=$1 kernel=$2 suite options=()

	shift 2
	offered "$kernel" "$label" || return 0
	mkdir "$scratch/$label" && cd "$scratch/$label" || exit
	for suite; do
		mkdir "$suite" && copy_to_cache "${suite_dirs[$suite]}/module" "$kernel/$suite" || exit
		in_subshell prepare_suite "$suite"
		options+=(-m "$builds/$kernel/$suite")
	done
	# The kernel complains of some of the bugs too.
	[[ $suite != bugs ]] || options+=(--allow-warnings)
	run_guest -k "$kernel" "${options[@]}" "${vm_options[@]}" --no-load --timeout $((900 * $#)) -- \
		"$here/guest/suites" "$@"
	split_console "$@"
	for suite; do
		in_subshell finish_suite "$suite"
	done
	# Only the looping suite is sure to leave reports.
	if [[ $suite == looping ]]; then
		verdict "ksan-run exits 66" has status '^66$'
	else
		verdict "ksan-run does not fail" has status '^(0|66)$'
	fi
}
