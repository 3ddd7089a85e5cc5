# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # lib.sh sets the variables.
# Strains ksan's budgets of memory and time, and saves its counters.

# measure NAME: ksan's counters, with the time and the last case's calls.
measure() {
	local uptime

	read -r uptime _ </proc/uptime
	read_calls
	printf '%s\nuptime_ms %s0\ncalls %s\n' "$(<"$ksan/stats")" "${uptime/./}" \
		$((calls[0] + calls[1])) >"$1.stats"
}

few_tasks_left() {
	holds "$ksan/stats" $'memory_task_bytes [0-9]{1,5}\n'
}

gather_crowd() {
	grep -F '[ksan]' /proc/vmallocinfo >vmalloc
	control crowd 2000
	measure crowd
	control crowd 0
	wait_until step few_tasks_left
	measure dispersed
}

called() {
	contended 1 && ((calls[0] + calls[1] >= $1))
}

heat_sites() {
	measure cold
	run once called 1000000
	measure hot
	echo 1 >/sys/module/ksan/parameters/thorough
	# Sleeping sites come back within a turn of the wheel.
	sleep 1
	measure before-thorough
	run once called 20000
	measure thorough
	echo 0 >/sys/module/ksan/parameters/thorough
}

# invite_stalls PERCENT STEPS
invite_stalls() {
	reload "stall_percent=$1"
	measure "before-$1"
	# shellcheck disable=SC2034 # For for_steps.
	steps=0
	run many_sites for_steps "$2" contended 1
	measure "after-$1"
}

# One side can spend all the cold runs before the other starts, and a stall must then wait.
contended_and_steered() {
	contended 1 && holds "$ksan/stats" 'stalls_steered [1-9]'
}

hold_long_sections() {
	reload stall_percent=50 stall_max_us=10000
	run long_sections contended_and_steered
	measure long
	save "$ksan/reports" long.raw
}
