# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # The variables are ksan-run's, and its settings'.
# --here: does on this machine what guest/main does in a VM, and then undoes it.

loaded_before=''	# the modules that were loaded when the run began
started=''		# whether there is something to undo
mounted_debugfs=''
session_pid=''
grace=10		# seconds for a killed command, an insmod or an rmmod to end

check_here() {
	((EUID == 0)) || die "--here loads modules on this machine, so it must be run as root"
	[[ $release == "$(uname -r)" ]] ||
		die "--here: this machine runs $(uname -r), and the kernel to build for is $release"
	[[ ! -e /sys/module/ksan/initstate ]] || die "--here: ksan is loaded already; unload it first"
}

# in_session FUNCTION: call this in a subshell, which keeps the settings and their environment
# out of ksan-run's.
in_session() {
	local session=$run

	trap - EXIT
	# shellcheck source=/dev/null
	. "$run/settings"
	# shellcheck source=scripts/guest/session.sh
	. "$top/scripts/guest/session.sh"
	# shellcheck disable=SC2317 # session.sh calls these.
	{
		fail() {
			echo "$*" >"$out/error"
			exit
		}
		nap() {
			sleep "$1"
		}
	}
	set +eu
	"$1"
}

session_here() {
	local pid

	trap - INT TERM HUP
	if [[ $load ]]; then
		# An insmod inherits the lock, so restore_here can wait for one that outlives this shell.
		{
			flock 9
			load_modules
			start_probes
		} 9>"$run/loading"
	fi
	if ((${#command[@]} == 0)); then
		PS1='ksan:\w# ' env --default-signal bash --norc -i </dev/tty
	else
		setsid env --default-signal -- "${command[@]}" </dev/null &
		pid=$!
		echo "$pid" >"$out/command"
		if [[ -e $run/plan ]]; then
			stop_when_reproduced "$pid" &>/dev/null &
		fi
		wait "$pid" 2>/dev/null
	fi
	status=$?
	stop_command
	release_reserve
	[[ $plain || ! $load || -e $debugfs ]] || fail "the command has unloaded ksan, and its reports with it"
	save_results
	echo "$status" >"$out/end"
}

# Save the results of a session that has been stopped. Its command is still there.
save_early() {
	list_blocked "$(cat "$out/command" 2>/dev/null)" >"$out/blocked"
	stop_command
	save_results
	echo stopped >"$out/end"
}

# ends_within SECONDS TARGET: as for kill. A task that a driver has deadlocked never ends.
ends_within() {
	local deadline=$((SECONDS + $1))

	while kill -0 -- "$2" 2>/dev/null; do
		((SECONDS <= deadline)) || return 1
		sleep 0.1
	done
}

# Stop the command, and what it has left running.
stop_command() {
	local group

	[[ -s $run/out/command ]] || return 0
	group=-$(<"$run/out/command")
	rm -f "$run/out/command"
	kill -KILL -- "$group" 2>/dev/null || :
	ends_within "$grace" "$group" || :
}

stop_session() {
	if [[ $session_pid ]]; then
		kill -KILL "$session_pid" 2>/dev/null || :
		wait "$session_pid" 2>/dev/null || :
		session_pid=
	fi
}

# Wait for the session's end, a signal or the time limit.
watch_session() {
	local deadline=$((SECONDS + timeout))

	while [[ ! $signal ]] && kill -0 "$session_pid" 2>/dev/null; do
		if ((timeout && SECONDS > deadline)); then
			timed_out=y
			return
		fi
		sleep 0.1 || :
	done
}

# new_messages LAST: if that earlier message has left the kernel's buffer, all that is there is new.
new_messages() {
	dmesg | tac | LAST=$1 awk '$0 == ENVIRON["LAST"] { old = 1 } !old' | tac
}

# Run the command here, and set $failure if that does not end well.
run_here() {
	local output=1 name last_message

	while read -r name; do
		[[ ! -e /sys/module/$name/initstate ]] ||
			die "--here: a module named $name is loaded already; unload it first"
	done < <(sed 's/\.ko$//; s/-/_/g' "$run/built")
	touch "$run"/{console,out/stream}
	cat /proc/kallsyms >"$run/out/kallsyms"
	last_message=$(dmesg | tail -n 1)
	loaded_before=$(cut -d' ' -f1 /proc/modules)
	started=y
	if ! mountpoint -q /sys/kernel/debug; then
		mount -t debugfs debugfs /sys/kernel/debug || die "--here: cannot mount debugfs"
		mounted_debugfs=y
	fi

	[[ ! $json ]] || output=2
	defer_signals
	in_session session_here >&"$output" &
	session_pid=$!
	watch_session
	stop_session
	shielded release_reserve

	if [[ -s $run/out/error ]]; then
		failure=$(<"$run/out/error")
	elif [[ ! -s $run/out/end ]]; then
		failure="the process that ran the command was killed"
		[[ ! $timed_out ]] || failure="the command did not end in $timeout s; --timeout sets the limit"
		[[ ! $signal ]] || failure="interrupted before the command ended"
		shielded in_session save_early || :
	fi
	saved_results || has_room || failure=$no_room
	saved_results || shielded cat /sys/kernel/debug/ksan/reports >"$run/out/stream" 2>/dev/null || :
	restore_here || : "${failure:=this machine is not as it was; see above}"
	shielded new_messages "$last_message" >"$run/console" || : "${failure:=cannot copy the log of the kernel}"
}

# unload NAME: and first its users, unless they were loaded before the run.
unload() {
	local holder

	[[ -e /sys/module/$1/initstate ]] && ! grep -qx -- "$1" <<<"$loaded_before" || return 0
	for holder in "/sys/module/$1"/holders/*; do
		unload "${holder##*/}" || :
	done
	rmmod "$1" </dev/null >&2 &
	ends_within "$grace" $! || say "$1: rmmod does not return"
	[[ ! -e /sys/module/$1/initstate ]]
}

# The modules that the run may have loaded: ksan, the built ones, and the stock ones that they need.
session_modules() (
	local stock_names

	# shellcheck source=/dev/null
	. "$run/settings"
	printf '%s\n' "${order[@]}" ksan
	read -ra stock_names <<<"${needs[*]} ${probed_modules[*]}"
	((${#stock_names[@]} == 0)) || modprobe -a --show-depends "${stock_names[@]}" |
		sed -nE 's|^insmod \S*/([^/.]+)\.ko.*|\1|p' | tr - _
)

# Unload the run's modules, and name the other new ones. Those may be of use to the rest of the machine.
unload_session() {
	local name others code=0

	for name in $(session_modules); do
		unload "$name" || code=1
	done
	others=$(cut -d' ' -f1 /proc/modules | grep -vxFf <(echo "$loaded_before") | paste -sd' ') || :
	[[ ! $others ]] || say "these modules were loaded during the run, and stay: $others"
	return "$code"
}

# Undo what run_here has done, however far that got. Fails if a module cannot be unloaded.
restore_here() {
	local code=0

	[[ $started ]] || return 0
	stop_session
	stop_command
	# A signal must not leave this half done. ksan-run acts on one when the subshell has ended.
	(
		trap '' INT TERM HUP PIPE
		flock -w "$grace" "$run/loading" true || say "a module is still loading"
		unload_session || code=1
		[[ ! $mounted_debugfs ]] || ! mountpoint -q /sys/kernel/debug || umount /sys/kernel/debug || code=1
		exit "$code"
	) || code=1
	started=
	return "$code"
}
