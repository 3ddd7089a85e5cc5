# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # The settings come from ksan-run.
# Loading the modules and saving the results, in a guest or under --here. The caller has sourced
# the settings, has set $session to the directory that holds them, and defines fail and nap.

out=$session/out
debugfs=/sys/kernel/debug/ksan

warning_taints=$((1 << 5 | 1 << 7 | 1 << 9 | 1 << 14))	# bad page, oops, warning and soft lockup
taints_before=$(</proc/sys/kernel/tainted)

# load COMMAND...: such as insmod. The kernel's log has the cause of a failure.
load() {
	local error

	error=$("$@" 2>&1) && return
	if dmesg | grep -qE 'unsigned module loading is restricted|Loading of unsigned module is rejected'; then
		error+=$'\n'"this kernel loads only signed modules, and ksan-run's are not;"
		error+=" boot it without lockdown= and module.sig_enforce, and build it without CONFIG_MODULE_SIG_FORCE"
	fi
	fail "$error"
}

load_modules() {
	local name

	for name in "${!files[@]}"; do
		[[ ! -e /sys/module/$name/initstate ]] ||
			fail "$name: the VM itself runs on this module, so it cannot be replaced"
	done
	[[ $plain ]] || load insmod "$KSAN_KO" dump_on_panic=1 "${params[@]}"
	[[ ! -e $session/plan ]] || load dd if="$session/plan" of="$debugfs/replay" bs=1M iflag=fullblock
	# shellcheck disable=SC2086 # A list of module names.
	for name in "${order[@]}"; do
		[[ -z ${needs[$name]} ]] || load modprobe -a ${needs[$name]}
		# One of the kernel's own modules may have loaded this one as a dependency.
		if [[ ! -e /sys/module/$name/initstate ]]; then
			load insmod "${files[$name]}"
		elif [[ $here ]]; then
			fail "$name: a stock module has loaded the stock $name; watch that module too"
		fi
	done
}

start_probes() {
	local list

	((${#probed_modules[@]} == 0)) || load modprobe -a "${probed_modules[@]}"
	for list in "$session"/probes/*; do
		[[ ! -e $list ]] || load ksan-probe --load "$list"
	done
}

# stop_when_reproduced PID
stop_when_reproduced() {
	until [[ $(<"$debugfs/replay") == *reproduced* ]]; do
		kill -0 "$1" || return 0
		nap 0.2
	done
	kill -KILL -- "-$1"
}

# list_blocked SESSION: print the kernel stack of each task in uninterruptible sleep, and of each
# that sleeps in the command's session, since a driver's wait may be interruptible.
list_blocked() {
	local task line name state its_session frame

	for task in /proc/[0-9]*/task/*; do
		read -r line <"$task/stat" || continue
		name=${line#*\(} line=${line##*\) }
		state=${line%% *} line=${line#* * * }
		its_session=${line%% *}
		[[ $state == D || ($state == S && $its_session == "$1") ]] || continue
		echo "task:${name%\) *} state:$state pid:${task##*/}"
		while read -r _ frame; do
			echo "  $frame"
		done <"$task/stack"
	done 2>/dev/null
}

save_results() {
	((($(</proc/sys/kernel/tainted) & ~taints_before & warning_taints) == 0)) || : >"$out/tainted"
	[[ -e $debugfs/reports ]] || return 0
	cat "$debugfs/reports" >"$out/reports" || fail "cannot copy $debugfs/reports"
	[[ ! $trace ]] || cp "$debugfs/trace_table" "$out/"
	[[ ! $coverage ]] || cat "$debugfs/coverage" >"$out/coverage"
	[[ ! -e $session/plan ]] || cat "$debugfs/replay" >"$out/replay"
}
