# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # The variables are ksan-run's.
# What ksan-run tells of the kernel's log, $run/console, which the user does not see.

# The first lines of WARN(), lockdep's and the sanitizers' splats, an oops, and the watchdogs' messages.
# With console=1, ksan prints its own reports as KCSAN's; those are no warnings.
warning_pattern='WARNING: |BUG: (?!(?i)KC?SAN)|kernel BUG at |Oops: |general protection fault|UBSAN: '
warning_pattern+='|watchdog: BUG: |Watchdog detected hard LOCKUP|INFO: trying to register non-static key'
warning_pattern+='|INFO: task .* blocked |(rcu: )?INFO: rcu\w* .*stall'
warning_pattern="^(\\[[^]]*\\])* ?\\K($warning_pattern).*"

# Print the log without the unwinder's guesses or ksan's dump of its reports.
console_text() {
	tr -d '\r' <"$run/console" | sed '/\]  ? /d; /ksan-reports version=/,$d'
}

# show_console LINES
show_console() {
	local lines

	lines=$(console_text | tail -n "$1")
	[[ ! $lines ]] || printf "The console's last lines:\n%s\n" "$lines" >&2
}

# The taint shows a warning even if the command has silenced the console or cleared the log.
kernel_warned() {
	[[ -e $run/out/tainted ]] || grep -qaP "$warning_pattern" "$run/console"
}

show_first_warning() {
	local first

	first=$(console_text | grep -naP -m1 "$warning_pattern" | cut -d: -f1)
	[[ $first ]] || return 0
	echo "The kernel's first warning:"
	console_text | sed -n "$first,+59p" | sed '/---\[ end trace /q'
} >&2

mention_warnings() {
	local whose="guest's kernel" lines line

	[[ ! $here ]] || whose=kernel
	if ! lines=$(tr -d '\r' <"$run/console" | grep -aoP "$warning_pattern"); then
		say "the $whose is tainted by a warning that is not in its log"
		return
	fi
	head -n 5 <<<"$lines" | while read -r line; do
		say "the $whose said: $line"
	done
	[[ $console ]] || say "--console FILE keeps its whole log"
}
