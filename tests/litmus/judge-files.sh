# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Judges what guest/files.sh and guest/budgets.sh left in the current directory.

# lines COUNT FILE PATTERN
lines() {
	cat "$2"
	test "$(grep -caE -- "$3" "$2")" = "$1"
}

says_when_idle() {
	has idle.header '^# Nothing is being watched: .*ksan-build'
	has off.header '^# Nothing is being watched: .*enabled'
	lacks repeat.first '^#'
}

unwatched_writer_is_a_suspect() {
	symbolize --json -r suspects.raw >suspects.json
	jq -es 'any(.accesses[0].stack[0].function == "read_foreign")' suspects.json
	lacks suspects.reports '^report '
}

repeats_are_counted() {
	lines 1 repeat.first '^report '
	has repeat.first '^report .* count=([2-9]|[0-9]{2,}) '
}

only_truncation_clears() {
	has repeat.second '^report '
	cmp repeat.first repeat.second
	has repeat.cleared '^ksan-reports '
	lacks repeat.cleared '^report '
}

full_buffer_keeps_the_first() {
	symbolize --json -r full.raw >full.json
	jq -es '[.[].accesses[].stack[0].function] | sort ==
		["load_heap", "load_mapped", "store_heap", "store_mapped"]' full.json
	has full.raw '^lost 2$'
	test "$(figure full.stats dropped_reports)" = 2
	has full.cleared '^lost 0$'
}

pipe_blocks() {
	has pipe '^blocks$'
	has pipe 'Resource temporarily unavailable'
	has pipe '^reader ended with 143$'
}

pipe_polls() {
	has pipe '^polls empty$'
	has pipe '^polled report [0-9]+ '
}

pipe_delivers() {
	symbolize --json -r pipe.raw >pipe.json
	jq -es '[.[].accesses[].stack[0].function] | sort == ["load_heap", "store_heap"]' pipe.json
}

history_has_frames() {
	has history '^context=task task=litmus/0 pid=[0-9]+ cpu=0: under_raw_lock_irq \[litmus\] cfa=0xff'
	has history '^context=hardirq cpu=1: under_raw_lock_irqsave \[litmus\] cfa=0xff'
	lacks history 'task=litmus/0 .*irqsave'
}

odd_name_stays_text() {
	has name.raw ' task=a\\x0a"b\\x20\\x1b\[m\\x5c\\xff pid='
	LC_ALL=C lacks name.raw '[^ -~]'
	symbolize --json -r name.raw >name.json
	jq -e 'any(.accesses[].task; startswith("a\n\"b \u001b[m\\"))' name.json
}

root_only() {
	local file

	for file in reports reports_pipe suspects probes history coverage replay stats unmodelled \
		trace_table trace_events parameters/{thorough,enabled,memory_mb} ksan/enabled; do
		lines 2 unprivileged "/$file: Permission denied"
	done
	lacks unprivileged '^opened '
}

bad_switches_are_refused() {
	lines 4 switches 'Invalid argument'
	lines 4 switches '^still 1$'
}

tight_budgets_load() {
	lines 2 parameters '^accepted '
}

bad_parameters_are_refused() {
	lines 21 parameters '^refused '
	grep -a 'ksan: ' console >messages
	lines 18 messages 'ksan: \w+=[0-9]+ is out of range: use [0-9]+ to [0-9]+'
	lines 20 messages 'invalid for parameter'
	has messages 'memory_mb=16 is too little'
}

memory_is_within_budget() {
	local budget allocated

	budget=$(figure crowd.stats memory_budget_bytes)
	allocated=$(awk '{ sum += $2 } END { print sum }' vmalloc)
	at_most "$budget" $((64 << 20))
	at_most "$(figure crowd.stats memory_fixed_bytes)" "$budget"
	at_most $((budget / 2)) "$allocated"
	at_most "$allocated" "$budget"
}

tasks_cost_little_and_give_it_back() {
	local tasks

	tasks=$(figure crowd.stats watched_tasks)
	at_most 2000 "$tasks"
	at_most "$tasks" "$(figure crowd.stats memory_task_bytes)"
	at_most "$(figure crowd.stats memory_task_bytes)" $((tasks * 16384))
	tasks=$(figure dispersed.stats watched_tasks)
	at_most "$tasks" 20
	at_most "$(figure dispersed.stats memory_task_bytes)" 99999
}

sites_back_off() {
	at_most 1000000 "$(figure hot.stats calls)"
	at_most 1 "$(growth cold.stats hot.stats accesses)"
	at_most "$(growth cold.stats hot.stats accesses)" $(($(figure hot.stats calls) / 10))
	at_most 1 "$(growth cold.stats hot.stats gate_closings)"
}

thorough_sees_all() {
	at_most 20000 "$(figure thorough.stats calls)"
	at_most "$(figure thorough.stats calls)" "$(growth before-thorough.stats thorough.stats accesses)"
}

# Each of the two CPUs may run 40 ms ahead of its share, and then make one more
# stall of 1 ms. The rest is for rounding.
stalls_keep_to_their_share() {
	local elapsed_ms allowed_ms

	elapsed_ms=$(growth before-2.stats after-2.stats uptime_ms)
	allowed_ms=$((2 * (elapsed_ms * 2 / 100 + 43)))
	at_most 1 "$(figure after-2.stats stall_ns)"
	at_most 1 "$(figure after-2.stats dropped_stalls)"
	at_most $(($(figure after-2.stats stall_ns) / 1000000)) "$allowed_ms"
}

no_share_no_stalls() {
	at_most 1 "$(figure after-0.stats near_misses)"
	test "$(figure after-0.stats stall_ns)" = 0
}

long_sections_end() {
	at_most 64 "$(figure long.stats calls)"
	at_most 1 "$(figure long.stats stalls_steered)"
	lacks long.raw '^report '
	lacks console 'lockup|detected stall'
}

reloading_works() {
	lines 3 reloads '^reported '
	test "$(figure unloaded.stats sites) $(figure unloaded.stats watched_modules)" = '0 0'
}

judge_files() {
	verdict "reports says when nothing is watched" says_when_idle
	verdict "a writer that is not watched makes a suspect" unwatched_writer_is_a_suspect
	verdict "a repeat raises the count" repeats_are_counted
	verdict "truncating clears, and reading does not" only_truncation_clears
	verdict "max_reports=2 keeps two and counts the lost" full_buffer_keeps_the_first
	verdict "reports_pipe blocks" pipe_blocks
	verdict "reports_pipe polls" pipe_polls
	verdict "reports_pipe delivers" pipe_delivers
	verdict "history has a thread's and an interrupt's frames" history_has_frames
	verdict "a task's odd name stays text" odd_name_stays_text
	verdict "the files are root's alone" root_only
	verdict "enabled refuses bad values" bad_switches_are_refused
	verdict "bad parameters are refused with a message" bad_parameters_are_refused
	verdict "the tables fit beside large buffers of reports" tight_budgets_load
	verdict "fixed memory is within the budget" memory_is_within_budget
	verdict "2000 tasks take at most 16 KiB each, and return it" tasks_cost_little_and_give_it_back
	verdict "hot sites back off" sites_back_off
	verdict "thorough=1 watches every run of a hot site" thorough_sees_all
	verdict "stalls keep within stall_percent" stalls_keep_to_their_share
	verdict "stall_percent=0 makes no stall" no_share_no_stalls
	verdict "long sections with interrupts off or in RCU trip no watchdog" long_sections_end
	verdict "ksan and watched modules load and unload repeatedly" reloading_works
}
