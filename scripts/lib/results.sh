# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # The variables are ksan-run's.
# What ksan-run makes of the files that the guest has left in $run/out.

# Whether the session got to save its results, at the command's end or when it was asked to stop.
saved_results() {
	[[ -s $run/out/end && ! -e $run/out/error ]]
}

# Print the raw reports. Prefer the final copy of `reports` to the stream, because the
# command may have cleared some on purpose.
gather_reports() {
	if saved_results && [[ -f $run/out/reports ]]; then
		cat "$run/out/reports"
		return
	fi
	cat "$run/out/stream" || return
	! saved_results || return 0
	# The stream may stop in the middle of a line.
	[[ ! $(tail -c1 "$run/out/stream") ]] || echo
	tr -d '\r' <"$run/console" | sed -n '/ksan-reports version=/,$p'
}

# Write --save's file. The symbols go into it, since the kernel's list is gone after this run.
# If they cannot be added, the reports are still saved.
save_reports() {
	symbolize --raw -r "$run/reports" >"$run/named" 2>/dev/null || :
	if (($(wc -l <"$run/named") == $(gather_reports | wc -l))); then
		cat "$run/named"
	else
		gather_reports
	fi >"$save"
}

# symbolize OPTION...
symbolize() {
	local more=()

	[[ ! -s $run/out/kallsyms ]] || more=(--kallsyms "$run/out/kallsyms")
	KSAN_PATH=$KSAN_PATH:$stock "$run/bin/ksan-symbolize" ${vmlinux:+"$vmlinux"} --no-pager \
		-m "$run/modules" "${more[@]}" "$@"
}

# Check the suppression and baseline files first, so that a mistake does not waste a long run.
check_filters() {
	local code=0

	((${#filters[@]})) || return 0
	vmlinux='' symbolize "${filters[@]}" >/dev/null 2>"$run/complaints" \
		<<<"ksan-reports version=1 release=$release offset=0x0 session=0" || code=$?
	((code != 0)) || return 0
	grep -v ' is unused$' "$run/complaints" >&2
	die "mend that, and run again"
}

# Print the reports, and set $status. With --sarif, also leave them in $run/sarif.
show_reports() {
	local more=() code=0

	[[ $failure ]] || status=$(<"$run/out/end")
	if ! grep -qaE '(^| )report [0-9]+ kind=' "$run/reports"; then
		[[ $failure || ! -s $run/reports ]] || say "no reports"
		# There is nothing to print, but SARIF must still record the empty result.
		if [[ $sarif && -s $run/reports ]]; then
			symbolize --sarif -r "$run/reports" "${filters[@]}" >"$run/sarif" 2>/dev/null || :
		fi
		return 0
	fi
	[[ ! -s $run/out/trace_table || $json ]] || more=(-r "$run/out/trace_table")
	[[ ! $sarif ]] || more+=(--write-sarif "$run/sarif")
	symbolize --exit-code -r "$run/reports" "${more[@]}" "${filters[@]}" ${json:+--json} || code=$?
	case $code in
	0) ;;
	66) [[ $replay ]] || status=66 ;;
	*) : "${failure:=the reports could not all be symbolized; --save keeps them}" ;;
	esac
}

write_files() {
	if [[ $sarif && -s $run/reports ]]; then
		{ [[ -s $run/sarif ]] && cat "$run/sarif" >"$sarif" 2>/dev/null; } ||
			: "${failure:=$sarif: cannot be written}"
	fi
	if [[ $coverage ]] && saved_results; then
		symbolize --lcov -r "$run/out/coverage" >"$coverage" || : "${failure:=there is no coverage}"
	fi
}

# Print the replay's answer. Only "not reproduced" leaves the command's $status.
show_verdict() {
	local code=0 output=1

	[[ ! $json ]] || output=2
	"$run/bin/ksan-replay" --status "$run/out/replay" >&"$output" || code=$?
	case $code in
	0) ;;
	3 | 66) status=$code ;;
	*) failure="the command has stopped the replay" ;;
	esac
}

# Print why the run has failed, as far as the kernel can tell.
explain_failure() {
	if [[ -e $run/out/error ]]; then
		show_console 10
	elif [[ $timed_out || ($here && ! $signal) ]] || ! saved_results; then
		show_console 80
	fi
	[[ ! $timed_out || ! -s $run/out/blocked ]] || cat - "$run/out/blocked" <<<"The blocked tasks:" >&2
}

# Print all that the run has found, and exit with its status. Run this in a subshell. It goes on
# after an error, since the files must be written even if nobody reads the output any more.
conclude() {
	set +e
	[[ ! $failure ]] || explain_failure
	if saved_results && kernel_warned; then
		[[ $allow_warnings ]] || show_first_warning
		mention_warnings
	fi
	show_reports
	write_files
	[[ $failure || ! $replay ]] || show_verdict
	[[ $allow_warnings || $status == 66 ]] || ! kernel_warned ||
		: "${failure:=the kernel gave a warning; --allow-warnings lets such a run pass}"
	[[ $failure ]] || exit "$status"
	say "$failure"
	exit 125
}
