# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # The variables are ksan-run's too.
# How ksan-run takes INT, TERM and HUP. Until there can be reports, a signal ends it at once.
# After that it only sets $signal, which the waiting loops act on.

signal='' signal_time=0 deferring=''

on_signal() {
	if [[ ! $signal ]]; then
		signal=$1 signal_time=$SECONDS
		say "stopping on SIG$1" || :
		[[ $deferring ]] || exit
	elif ((SECONDS - signal_time >= 10)); then
		# An earlier repeat means nothing: timeout(1) and a hang-up send two at once.
		exit
	fi
}

catch_signals() {
	trap 'on_signal INT' INT
	trap 'on_signal TERM' TERM
	trap 'on_signal HUP' HUP
}

# The same signal may end the reader of the messages, so SIGPIPE must not be fatal either.
defer_signals() {
	deferring=y
	trap : PIPE
}

# await PID: as wait, but goes on waiting after a signal.
await() {
	local code

	while :; do
		code=0
		wait "$1" || code=$?
		kill -0 "$1" 2>/dev/null || return "$code"
	done
}

# shielded COMMAND...: in a subshell that a signal to the whole process group does not end.
shielded() {
	(
		trap '' INT TERM HUP
		trap : PIPE
		"$@"
	) &
	await $!
}

# freeze_tree PID: stop it and its descendants, so that they start no more, and print them all.
freeze_tree() {
	local file

	kill -STOP "$1" 2>/dev/null || return 0
	echo "$1"
	grep -slxP "PPid:\t$1" /proc/[0-9]*/status | while read -r file; do
		freeze_tree "${file//[^0-9]/}"
	done
}

# End what still runs in the background. A build gets SIGTERM and a moment to act on it, so that
# make removes the file that it was writing. The later jobs ignore that signal.
end_jobs() {
	local pids pid tries

	mapfile -t pids < <(for pid in $(jobs -rp); do freeze_tree "$pid"; done)
	((${#pids[@]})) || return 0
	if [[ ! $deferring ]]; then
		kill -TERM "${pids[@]}"
		kill -CONT "${pids[@]}"
		for ((tries = 0; tries < 20; tries++)); do
			kill -0 "${pids[@]}" || return 0
			sleep 0.1
		done
	fi
	kill -KILL "${pids[@]}"
} 2>/dev/null
