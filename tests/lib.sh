# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Sourced by each test script. Sets $top to the checkout and $scratch to an empty
# directory that is removed at the end, and puts the tools on PATH.

set -uo pipefail

top=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
PATH=$top/scripts:$top/build:$PATH:/usr/sbin:/sbin
scratch=$(mktemp -dt ksan-test.XXXXXX) || exit

# Results are counted in a file, so that those given in subshells count too.
: >"$scratch/.results"

# end_script STATUS LAST_COMMAND: only a script that has run to its last line gets a
# plan, and tests/run fails one that has none. So "exit" is always a failure.
end_script() {
	local status=$1

	if ((status == 0)) && [[ $2 != exit && $2 != 'exit '* ]]; then
		echo "1..$(wc -l <"$scratch/.results")"
		! grep -q '^not ok ' "$scratch/.results" || status=1
	fi
	rm -rf "$scratch"
	exit "$status"
}
trap 'end_script "$?" "$BASH_COMMAND"' EXIT
# Without these, a signal would reach that trap with the status of the last command.
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

# give_result LINE: prints and counts "ok NAME" or "not ok NAME".
give_result() {
	printf '%s\n' "$1"
	printf '%s\n' "$1" >>"$scratch/.results"
}

# skip NAME REASON: the result of a test that is left out.
skip() {
	give_result "ok $1 # SKIP $2"
}

# check NAME COMMAND...: one result. COMMAND runs in a subshell, where a function
# fails at its first failing command. Its output is shown only then.
check() {
	local name=$1 status

	shift
	(
		set -e
		"$@"
	) >"$scratch/.check" 2>&1
	status=$?
	if ((status == 0)); then
		give_result "ok $name"
	else
		give_result "not ok $name"
		tail -n 60 "$scratch/.check" | awk '{ print "# " $0 }'
	fi
}

# in_subshell COMMAND...: for a group of checks with its own directory, variables or locks.
# If the subshell dies, its later checks are never made, so that is a failure.
in_subshell() {
	local status

	# Not in a condition, which would switch off the "set -e" of each check.
	("$@")
	status=$?
	((status == 0)) || give_result "not ok $* ended with status $status"
}

# for_each_line FILE COMMAND...: calls COMMAND with the words of each line. A list that
# is missing or empty would drop its tests unseen, so that is a failure.
for_each_line() {
	local listed=() line words

	[[ -s $1 ]] || give_result "not ok ${1##*/} lists something to test"
	[[ ! -s $1 ]] || mapfile -t listed <"$1"
	for line in "${listed[@]}"; do
		read -ra words <<<"$line"
		"${@:2}" "${words[@]}"
	done
	return 0
}

# exits STATUS COMMAND...: COMMAND ends with just that status.
exits() {
	local status=0

	"${@:2}" || status=$?
	((status != $1)) || return 0
	echo "exit status $status, not $1: ${*:2}" >&2
	return 1
}

# gives STATUS COMMAND...: as `exits`, with the output in ./out and ./err.
gives() {
	exits "$@" >out 2>err && return
	tail -n 25 out err
	return 1
}

# has FILE PATTERN: a line of FILE matches the extended regular expression.
has() {
	! grep -qaE -- "$2" "$1" || return 0
	tail -n 40 "$1"
	echo "no line of $1 matches: $2"
	return 1
}

# lacks FILE PATTERN: no line does.
lacks() {
	exits 1 grep -aE -- "$2" "$1"
}

# at_least NUMBER LEAST
at_least() {
	echo "$1 >= $2"
	test "$1" -ge "$2"
}

# at_most NUMBER MOST
at_most() {
	echo "$1 <= $2"
	test "$1" -le "$2"
}

# build_runtime KERNEL: a warning shows only when its file is compiled, so this must be the first build.
build_runtime() {
	kernel-path "$1" build
	ksan-build -k "$1" -o "$scratch/runtime" 2>&1 | tee "$scratch/runtime.log"
	lacks "$scratch/runtime.log" 'warning|WARNING|objtool'
}

# offered KERNEL NAME: fails, and gives NAME as skipped, for a series that this Debian does not have.
offered() {
	local series=${1%-*} all

	[[ $series == [0-9]*.* && ! -d ${KSAN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ksan}/kernel/$1 ]] || return 0
	# If apt cannot tell, the test is left to fail.
	all=$(kernel-path --series) && [[ $all ]] && ! grep -qxF "$series" <<<"$all" || return 0
	skip "$2" "This machine's apt does not offer $series."
	return 1
}
