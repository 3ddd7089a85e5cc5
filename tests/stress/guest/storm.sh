# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # main sets the variables.
# Real drivers under load, while all else that can disturb ksan goes on at once.

# repeat PAUSE FUNCTION: until the time is up. Leaves how often it succeeded in FUNCTION.count.
repeat() {
	local count=0

	while ((SECONDS < deadline)); do
		! "$2" || count=$((count + 1))
		nap $((deadline - SECONDS < $1 ? (deadline > SECONDS) * (deadline - SECONDS) : $1)).1
	done 2>"$2.log"
	echo "$count" >"$2.count"
}

# stressing ARGUMENT...: a round of stress-ng, whose tasks the OOM killer may have.
stressing() (
	echo 500 >/proc/self/oom_score_adj
	exec stress-ng --timeout $((deadline - SECONDS < 60 ? deadline - SECONDS + 1 : 60)) \
		--metrics-brief "$@" >&2
)

# stress_files TYPE: on a new file system each time, since failures may have damaged the last.
stress_files() {
	local dir=/run/$1 status

	mkdir -p "$dir" && rm -f "$dir.img" && truncate -s 32M "$dir.img" &&
		"mkfs.$1" "$dir.img" >/dev/null 2>&1 && mount -t "$1" -o loop "$dir.img" "$dir" || return
	stressing --temp-path "$dir" --hdd 1 --hdd-bytes 2M --rename 1 --dentry 1 --dentries 32 &
	failing files "$dir" 20 >&2
	wait $!
	status=$?
	umount "$dir" && return "$status"
}

vfat() {
	stress_files vfat
}

ext4() {
	stress_files ext4
}

bridge() {
	"$here/../../drivers/net-workload" seconds 10 >&2 && return
	printf 'link del %s\n' port0 port1 br0 | ip -force -batch -
	return 1
}

press_memory() {
	stressing --temp-path /run --bigheap 1 --bigheap-growth 4M --oomable
}

# QEMU's emulator can crash if the kernel patches code that another CPU runs.
unplug_and_trace() {
	local tracers=(function_graph function)

	echo 0 >/sys/devices/system/cpu/cpu1/online || return
	((count % 8)) || echo "${tracers[count / 8 % 2]}" >"$debugfs/tracing/current_tracer"
	nap 0.5
	echo 1 >/sys/devices/system/cpu/cpu1/online
}

visit() {
	if ((RANDOM % 4)); then
		insmod "$modules/visitor.ko"
	else
		failing load 0 "$modules/visitor.ko" '' >/dev/null
	fi || return
	nap 1
	/sbin/rmmod visitor
}

probe() {
	ksan-probe --load probes.list && nap 10 && ksan-probe --stop
}

# The workers of high priority are those that allocate the contexts of ksan.
starve_contexts() {
	local task found=1

	for task in /proc/[0-9]*; do
		[[ $(<"$task/comm") != kworker/*:*H* ]] || { echo 1 >"$task/make-it-fail" && found=0; }
	done
	return "$found"
}

save_and_clear() {
	printf '%s\n' "$(<"$ksan/reports")" >>cleared.raw
	: >"$ksan/reports"
	: >"$ksan/suspects"
}

read_and_die() {
	local files=(reports_pipe reports suspects history coverage stats unmodelled trace_events)

	failing read "$ksan/${files[RANDOM % ${#files[@]}]}" &
	nap "$((1 + RANDOM % 3)).$((RANDOM % 10))"
	kill -KILL $!
	wait $!
	return 0
}

switch_off_and_on() {
	echo 0 >"$ksan/enabled" && nap 0.3 && echo 1 >"$ksan/enabled"
}

# Bash reads a byte at a time.
read_slowly() {
	local line

	while IFS= read -r line; do
		printf '%s\n' "$line"
		[[ $line != end* ]] || ((SECONDS >= deadline)) || nap 5
	done
}

# has_caught_up FILE: a pipe's reader has read, or been told that it lost, all reports.
has_caught_up() {
	awk 'FILENAME == "stats" { if ($1 == "reports") made = $2; next }
		$1 == "end" { read++ } $1 == "lost" { lost = $2 } END { exit read + lost < made }' stats "$1"
}

start_tracing() {
	local module

	# The watched code, and what ksan calls.
	echo 'copy_from_kernel_nofault lookup_address* queue_work_on timer_reduce kfree' \
		>"$debugfs/tracing/set_ftrace_filter" || return
	for module in "${loaded[@]}"; do
		echo ":mod:$module" >>"$debugfs/tracing/set_ftrace_filter" || return
	done
	echo 64 >"$debugfs/tracing/buffer_size_kb"
}

load_all() {
	local file

	insmod "$modules/ksan.ko" dump_on_panic=1 max_reports=8 && insmod loop.ko &&
		modprobe -a nls_cp437 nls_iso8859-1 veth stp llc mbcache crc16 crc32c_generic || return
	loaded=()
	for file in $KSAN_MODULES; do
		[[ $file != */visitor.ko ]] || continue
		insmod "$file" || return
		file=${file##*/}
		loaded=("${file%.ko}" "${loaded[@]}")
	done
}

run_storm() {
	local jobs=() readers=() workload tries

	load_all && start_tracing || return
	deadline=$((SECONDS + seconds))
	# Opened here, before anything can clear the reports.
	{
		cat <&3 >fast.raw &
		readers+=($!)
		read_slowly <&4 >slow.raw &
		readers+=($!)
	} 3<"$ksan/reports_pipe" 4<"$ksan/reports_pipe"
	for workload in "${workloads[@]/#/1 }" '120 press_memory' '5 unplug_and_trace' '1 visit' \
		'5 probe' '60 starve_contexts' '20 save_and_clear' '2 read_and_die' '30 switch_off_and_on'; do
		# shellcheck disable=SC2086 # A pause and a function.
		repeat $workload &
		jobs+=($!)
	done
	wait "${jobs[@]}"

	save /sys/module/storm/parameters/nmis nmis
	save /proc/vmstat vmstat
	faults_so_far >faults
	save "$debugfs/tracing/per_cpu/cpu0/stats" traced
	echo 0 >/sys/devices/system/cpu/cpu1/online
	echo nop >"$debugfs/tracing/current_tracer"
	echo 1 >/sys/devices/system/cpu/cpu1/online
	/sbin/rmmod "${loaded[@]}" || return

	save "$ksan/stats" stats
	save "$ksan/reports" last.raw
	for ((tries = 0; tries < 60; tries++)); do
		! { has_caught_up fast.raw && has_caught_up slow.raw; } || break
		nap 1
	done
	kill "${readers[@]}"
	wait "${readers[@]}"
	/sbin/rmmod ksan
}
