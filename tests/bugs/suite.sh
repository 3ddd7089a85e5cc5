# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # tests/litmus/lib.sh sets the variables.
# The bugs that are not races: what the guest runs, and how its files are judged.

bugs=$top/tests/bugs
rounds=10
[[ ! $quick ]] || rounds=1

guest_command() {
	printf '%s\n' "$bugs/guest" "$rounds"
}

# The lines of the module that are marked for CASE, as JSON.
marks() {
	grep -nE "/\\* shows:( \\w+)* $1( \\w+)* \\*/" "$bugs"/module/*.c |
		jq -Rn '[inputs | capture("(?<file>\\w+\\.c):(?<line>\\d+)") | "\(.file):\(.line)"]'
}

# is_reported CASE KIND DETAIL
is_reported() {
	grep "^on $1 " runs | uniq -c
	test "$(grep -cE "^on $1 [1-9]" runs)" = "$rounds"
	symbolize -r "$1.raw" | sed -n 1,50p
	symbolize -r "$1.raw" --json >"$1.json"

	# A function's first line of code may be that of its name, or the one after.
	jq -es --arg kind "$2" --arg detail "$3" --argjson marks "$(marks "$1")" '
		[.. | objects | select(.file?) | (.file | sub(".*/"; "")) as $file |
			"\($file):\(.line)", (select($kind == "thread-leak") | "\($file):\(.line - 1)")]
		as $shown | ($marks - $shown | debug) == [] and $marks != [] and
		all(.kind == $kind and (.detail // "-" | contains($detail)))' "$1.json"
}

is_silent() {
	test "$(grep -c "^on $1 0$" runs)" = "$rounds" || { symbolize -r "$1.raw" && false; }
}

nothing_when_off() {
	test "$(grep -c '^off ' runs)" = "$(wc -l <cases)"
	lacks runs '^off \w+ [1-9]'
}

cycle_is_whole() {
	jq -es '.[0].accesses | length == 40 and (map(.address) | unique | length == 40) and
		all(.stack[0].function == "both" and .locks[0].stack[1].function == "long_cycle")' \
		long_cycle.json
}

locks_are_named() {
	jq -e '.location | .name == "box.lock" and .initialised[0].function == "double_spinlock"' \
		double_spinlock.json
	symbolize -r double_mutex.raw >text
	has text '^double-lock in double_mutex \(observed, 10 times'
	has text '^    twice was initialised where twice is defined, at .*/owners.c:[0-9]+$'
}

local_is_named() {
	jq -e '.location | .storage == "stack" and .variable == "forgotten" and
		.function == "ask_and_forget" and .name == "request.status" and .locals[0].returned and
		[.history[:2][].function] == ["do_something_else", "ask_and_forget"]' \
		frame_has_returned.json
	symbolize -r frame_has_returned.raw >text
	has text '^    forgotten, a local of ask_and_forget, which has returned, at .*stacks.c:'
}

history_is_read() {
	symbolize -r history --json >history.json
	jq -es 'any(.kind == "history" and .task == "guest" and
		any(.frames[]; .function == "ask_and_forget" and .image == "bugs" and .cfa))' history.json
	jq -es 'all(.frames[].image == "bugs")' history.json
	symbolize -r history >text
	has text '^functions entered by task guest \(pid [0-9]+\).*, newest first:$'
}

# judge_case NAME KIND LOCKDEP DETAIL...
judge_case() {
	if [[ $2 == correct ]]; then
		verdict "silent: $1" is_silent "$1"
	else
		verdict "$2 in each of $rounds runs: $1" is_reported "$1" "$2" "${*:4}"
	fi
}

judge_suite() {
	local named="a lock has its name, and where it was initialised"

	for_each_line cases judge_case
	verdict "enabled=0 reports no case" nothing_when_off
	[[ ! $quick ]] || return 0
	verdict "a cycle of 40 locks has each edge's two stacks" cycle_is_whole
	if grep -qs ^double_ skipped; then
		skip "$label: $named" "Its cases are left out on this kernel."
	else
		verdict "$named" locks_are_named
	fi
	verdict "a local is named after its frame has returned" local_is_named
	verdict "ksan-symbolize reads the history" history_is_read
}
