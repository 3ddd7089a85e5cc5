# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # lib.sh sets the variables.
# Uses ksan's files and parameters, and saves what the host is to judge.

# The last two are good, and leave the tables hardly any room.
try_bad_parameters() {
	local parameter

	for parameter in memory_mb={15,4097} max_reports={0,65537} stall_percent=51 \
		stall_max_us={15,10001} clock_slots={0,9} witnesses=3 sync_objects=3 origin_depth={0,33} \
		origin_fanout=1025 probe_percent={0,101} probe_mb={0,1025} memory_mb=-1 console=2 \
		'memory_mb=16 max_reports=65536' 'memory_mb=16 max_reports=2048' max_reports=16384; do
		# shellcheck disable=SC2086 # Some are two parameters.
		if insmod "$KSAN_KO" $parameter 2>/dev/null; then
			echo "accepted $parameter"
			rmmod ksan
		else
			echo "refused $parameter"
		fi
	done >parameters
}

try_bad_switches() {
	local value

	for value in 2 -1 on ''; do
		{ echo "$value" >"$ksan/enabled"; } 2>&1
		echo "still $(<"$ksan/enabled")"
	done >switches
}

# With the way to the files open, as on a system that mounts debugfs for all to enter.
try_without_root() {
	chmod 755 /sys/kernel/debug
	# shellcheck disable=SC2016 # The inner shell expands these.
	setpriv --reuid=65534 --regid=65534 --clear-groups sh -c 'for file in "$0"/* /sys/module/ksan/parameters/*; do
		true <"$file" && echo "opened $file"
		true >>"$file" && echo "opened $file"
	done' "$ksan" >unprivileged 2>&1
}

watch_unwatched_writer() {
	: >"$ksan/suspects"
	run unwatched_writer holds "$ksan/suspects" $'\nend '
	save "$ksan/suspects" suspects.raw
	save "$ksan/reports" suspects.reports
}

# The first catch also shows that ksan works again after having been off.
repeat_and_clear() {
	run kthread holds "$ksan/reports" ' count=([2-9]|[0-9]{2,}) '
	save "$ksan/reports" repeat.first
	save "$ksan/reports" repeat.second
	clear_reports
	save "$ksan/reports" repeat.cleared
}

race_with_odd_name() {
	local name=/run/$'a\n"b \033[m\\\377'

	# A task is named after the file that it runs.
	ln -s "$BASH" "$name"
	# shellcheck disable=SC2016 # The inner shell expands it.
	"$name" -c '. "$0"; run syscall reported' "$here/lib.sh"
	save "$ksan/reports" name.raw
	clear_reports
}

is_asleep_in_pipe() {
	holds /run/piped '^ksan-reports ' && holds "/proc/$1/stat" '\) S '
}

# `read -t` polls before it reads, and `read -t 0` only polls.
read_pipe() {
	local fd line reader

	: >/run/piped
	cat "$ksan/reports_pipe" >/run/piped &
	reader=$!
	wait_until step is_asleep_in_pipe "$reader" && echo blocks

	exec {fd}<"$ksan/reports_pipe"
	while read -ru "$fd" line && [[ $line != lost* ]]; do :; done
	read -t 0 -ru "$fd" || echo "polls empty"
	dd if="$ksan/reports_pipe" iflag=nonblock of=/dev/null 2>&1

	control start heap
	read -t "$patience" -ru "$fd" line && echo "polled $line"
	wait_until step holds /run/piped $'\nend '
	control stop

	exec {fd}<&-
	kill "$reader"
	wait "$reader"
	echo "reader ended with $?"
	save /run/piped pipe.raw
	clear_reports
} >pipe

# A line for each distinct entry: the thread, and the function that the kernel finds there.
read_history() {
	local -A seen=()
	local keyword rest thread

	control start raw_spin_lock_irq
	wait_until step contended 1
	cat "$ksan/history" >/run/history
	control stop

	while read -r keyword rest; do
		if [[ $keyword == thread ]]; then
			thread=$rest
		elif [[ $keyword == entry && ! ${seen[$thread $rest]-} ]]; then
			seen[$thread $rest]=1
			control lookup "${rest%% *}"
			echo "$thread: $(<"$litmus/symbol") ${rest#* }"
		fi
	done <<<"$(uniq /run/history)" >history
}

overflow_reports() {
	reload max_reports=2
	run heap reported
	run vmalloc holds "$ksan/reports" $'\nend 2'
	run stack holds "$ksan/reports" $'\nlost 1'
	run percpu holds "$ksan/reports" $'\nlost 2'
	save "$ksan/reports" full.raw
	save "$ksan/stats" full.stats
	clear_reports
	save "$ksan/reports" full.cleared
}

load_and_unload() {
	local round

	for round in 1 2 3; do
		reload
		insmod "$modules/transient.ko" stop=1
		run hardirq reported
		reported && echo "reported in round $round"
		# Unloaded while its sites are busy.
		control start kthread
		step
		rmmod transient litmus
		save "$ksan/stats" unloaded.stats
		insmod "$modules/litmus.ko"
	done >reloads
}
