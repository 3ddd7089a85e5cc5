# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Sourced by each test script. Sets $top to the checkout and $scratch to an empty
# directory that is removed at the end, and puts the tools on PATH.

set -uo pipefail

top=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
PATH=$top/scripts:$top/build:$PATH:/usr/sbin:/sbin
scratch=$(mktemp -dt ksan-test.XXXXXX) || exit
trap 'rm -rf "$scratch"' EXIT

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
		echo "ok $name"
	else
		echo "not ok $name"
		tail -n 60 "$scratch/.check" | awk '{ print "# " $0 }'
	fi
}

# exits STATUS COMMAND...: COMMAND ends with just that status.
exits() {
	local status=0

	"${@:2}" || status=$?
	((status != $1)) || return 0
	echo "exit status $status, not $1: ${*:2}" >&2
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
