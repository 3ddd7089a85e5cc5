# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Drives litmus.ko in the guest.

# shellcheck source=tests/guest.sh
. "${BASH_SOURCE[0]%/*}/../../guest.sh"

litmus=/sys/kernel/debug/litmus
modules=${KSAN_KO%/*}

# Seconds to wait. The first timeout shortens it, so that a broken detector fails quickly.
patience=30

control() {
	echo "$*" >"$litmus/control"
}

# holds FILE PATTERN
holds() {
	[[ $(<"$1") =~ $2 ]]
}

# wait_until PAUSE COMMAND...: repeat PAUSE until COMMAND succeeds, or time is up.
wait_until() {
	local deadline=$((SECONDS + patience))

	until "${@:2}"; do
		if ((SECONDS >= deadline)); then
			patience=3
			return 1
		fi
		$1
	done
}

step() {
	control step
}

read_calls() {
	read -ra calls <"$litmus/calls"
}

# contended CALLS: so many were made while the other side was active, by both sides.
contended() {
	read_calls
	((calls[2] && calls[3] && calls[2] + calls[3] >= $1))
}

reported() {
	holds "$ksan/reports" $'\nend '
}

# run CASE COMMAND...: until COMMAND succeeds. Leaves the case's figures in $calls.
run() {
	calls=(0 0 0 0)
	control start "$1" || return
	wait_until step "${@:2}"
	control stop
	read_calls
}

# for_steps COUNT COMMAND...: as COMMAND, but not before $steps is COUNT.
for_steps() {
	((++steps > $1)) && "${@:2}"
}

clear_reports() {
	: >"$ksan/reports"
}

# reload [PARAMETER]...
reload() {
	rmmod litmus ksan
	insmod "$KSAN_KO" dump_on_panic=1 "$@"
	insmod "$modules/litmus.ko"
}
