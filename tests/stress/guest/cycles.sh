# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # main sets the variables.
# Loads and unloads ksan, and then asks the kernel what is left.

# measure NAME: what kmemleak does not follow.
measure() {
	echo 3 >/proc/sys/vm/drop_caches
	nap 2
	{
		grep -E '^(VmallocUsed|Percpu):' /proc/meminfo
		echo "kprobes: $(wc -l <"$debugfs/kprobes/list")"
		echo "hotplug: $(grep -c ksan /sys/devices/system/cpu/hotplug/states)"
	} >"$1.memory"
}

# cycle NUMBER: prints whether it got a report.
cycle() {
	local tries found=silent

	insmod "$modules/ksan.ko" memory_mb=16 max_reports=64 dump_on_panic=1 &&
		insmod "$modules/visitor.ko" || return
	(($1 % 10)) || ksan-probe --load probes.list || return
	for ((tries = 0; tries < 200; tries++)); do
		[[ $(<"$ksan/reports") != *$'\nend '* ]] || { found=reported && break; }
		nap 0.05
	done
	/sbin/rmmod visitor ksan && echo "$found"
}

# fail_to_load NUMBER: that allocation fails.
fail_to_load() {
	failing load "$1" "$modules/ksan.ko" 'memory_mb=16 max_reports=64' 2>/dev/null &&
		/sbin/rmmod ksan
}

# At up to 60 points all through the load. The kernel gets over most failures by itself,
# so a short run goes on until one has made the load fail.
fail_to_load_often() {
	local total number point refused=

	total=$((FAULTS - $(fail_to_load "$FAULTS")))
	for ((number = 1; number <= 60; number++)); do
		point=$((number * 7 % 60))
		if fail_to_load $((total - total * point * point / 60 / 60)) >/dev/null; then
			echo loaded
		else
			echo refused
			refused=y
		fi
		[[ ! $refused ]] || ((number < 10 + cycles / 4)) || break
	done
}

run_cycles() {
	local number

	cycle 0 >/dev/null || return
	measure before
	for ((number = 1; number <= cycles; number++)); do
		cycle "$number" || return
	done >cycles
	fail_to_load_often >>cycles
	measure after
}

# kmemleak reports an object once it is five seconds old, and has been the same in two scans.
look_for_leaks() {
	insmod "$modules/ksan.ko" memory_mb=16 max_reports=64 && insmod "$modules/visitor.ko" leak=1 &&
		/sbin/rmmod visitor ksan || return
	nap 6
	echo scan >"$debugfs/kmemleak"
	echo scan >"$debugfs/kmemleak"
	save "$debugfs/kmemleak" leaks
	save /proc/lockdep_stats lockdep
}
