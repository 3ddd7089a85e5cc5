# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # lib.sh sets the variables.
# Runs the cases by family. A line of a *.log is a case's name, whether it was
# reported, and its four numbers of calls.

# run_family PATTERN LOG COMMAND...: each case until COMMAND succeeds.
run_family() {
	local name family evidence found

	while read -r name family evidence _; do
		[[ $family =~ ^($1)$ ]] || continue
		# shellcheck disable=SC2034 # For for_steps.
		steps=0
		run "$name" "${@:3}"
		found=0
		if reported; then
			found=1
			printf '%s\n' "$(<"$ksan/reports")" >&3
			clear_reports
		fi
		echo "$name $found ${calls[*]}"
	done <<<"$(<cases)" >>"$2.log" 3>>"$2.raw"
}

# For run_family. A race that must be caught may be proven by the clocks first.
reported_as_wanted() {
	reported && { [[ $evidence == any ]] || ! holds "$ksan/reports" evidence=unordered; }
}

# Read only once the module is gone, and another has taken its addresses.
race_in_init() {
	insmod "$modules/transient.ko" &
	wait_until 'sleep 0.05' reported
	echo 1 >/sys/module/transient/parameters/stop
	wait $!
	rmmod transient
	insmod "$modules/litmus.ko"
	save "$ksan/reports" init.raw
	clear_reports
}

# A CPU that has lost an interrupt never wakes a sleeper again.
race_on_stacks() {
	local round

	insmod "$modules/litmus.ko"
	for ((round = 0; round < 30; round++)); do
		# shellcheck disable=SC2034 # For for_steps.
		steps=0
		run stack for_steps 50 reported
	done
	taskset -c 0 sleep 0.01 && taskset -c 1 sleep 0.01
	save "$ksan/reports" stack.raw
	save "$ksan/stats" stack.stats
}

# Each call of a guarded case makes one access at least.
guarded_accesses() {
	awk 'NR == FNR { family[$1] = $2; next }
		family[$1] == "guarded" { sum += $5 + $6 }
		END { printf "%.0f\n", sum }' cases correct.log
}

run_cases() {
	local round=0

	list_cases "$litmus/cases" >cases

	# The steps give stalls their time, where the calls alone would be over too soon.
	run_family 'guarded|correct' correct for_steps 5 contended 2000

	# A busy host seldom runs both CPUs at once, and then one round is too little.
	while (($(guarded_accesses) < 1000000 && ++round < 20)); do
		run_family guarded correct for_steps 5 contended 2000
	done
	guarded_accesses >contended

	run_family 'data-race|exclusive' racy reported_as_wanted

	echo 0 >"$ksan/enabled"
	save "$ksan/reports" off.header
	run_family 'data-race|exclusive' off for_steps 1 contended 64
	echo 1 >"$ksan/enabled"
}
