# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154
#
# Ranking, filtering, and the formats for other tools.

# named NUMBER CALLEE CALLEE REPORT-FIELDS FIRST-FIELDS SECOND-FIELDS
named() {
	race "$1" "$1" "$2" "$3" | sed "1s/\$/ $4/; /write=1/s/\$/ $5/; /write=0/s/write=0/$6/"
}

all_harms() {
	header
	named 1 in_text in_text value=same name=s.same "write=0 name=s.same"
	named 2 in_text in_cold "" 'name=s.sum[1]' 'write=0 name=s.sum[1]'
	named 3 in_text in_exit "value=changed guarded=3 guard=s.lock" name=s.flag "write=0"
	named 4 in_text in_init value=changed "name=s.next type=pointer" write=0
	named 5 in_cold in_cold "" "name=s.a type=bit-field" "write=1 name=s.b type=bit-field"
	named 6 in_cold in_exit "" 'name=s.sum[2] update=1' write=1
	named 7 in_cold in_init "" name=s.late "write=1 free=1" | sed 1s/data-race/use-after-free/
}

test_rank_and_group() {
	all_harms >raw
	symbolize_all 0 -r raw
	json_is '"\(.count) \(.group) \(.harm)"' "7 s.late use-after-free" "6 s.sum[] lost-update" \
		"2 s.sum[] null" "5 s.a bit-fields" "4 s.next pointer" "3 s.flag value-changed" \
		"1 s.same same-value"
	symbolize 0 "$kernel/vmlinux" -m "$module" -r raw
	same "$(grep ^== out)" "== s.sum[]: 2 reports =="
	grep -qx '  on s.sum\[2\]: an update can be lost' out
	grep -qx '  the 3 other places that were seen to share it all held s.lock' out
	same "$(tail -n 1 out)" "ksan: 7 reports, seen 28 times; the worst is use-after-free on s.late"
}

test_both_bit_fields_are_named() {
	local first second subject

	while IFS='|' read -r first second subject; do
		{ header; named 1 in_text in_cold "" "$first" "$second"; } >raw
		symbolize 0 -m "$module" -r raw
		same "$(sed -n '2s/:.*//; 2p' out)" "  on $subject"
	done <<-'END'
		name=s.a type=bit-field|write=1 name=s.b type=bit-field|s.a and s.b
		name=s.b type=bit-field|write=1 name=s.a type=bit-field|s.a and s.b
		name=s.a type=bit-field|write=0 name=s.ab|s.ab and s.a
		name=s.a type=bit-field|write=0 name=s.a|s.a
		name=s.in.a type=bit-field|write=1 name=inner.a type=bit-field|inner.a
		name=s.in.a type=bit-field|write=0 name=s.in|s.in.a
		name=s.a type=bit-field|write=0|s.a
		name=s.a|write=0 name=t.b|s.a
	END

	all_harms >raw
	echo -e 'race:s.late\nrace:s.sum' >rules
	symbolize 0 -m "$module" -r raw --suppressions rules
	same "$(grep -o 'write of s\..*' out | xargs)" "write of s.a write of s.b"
	has out 'the worst is bit-fields on s.a and s.b;'
	symbolize_all 0 -r raw
	json_is '.location | select(.neighbour) | [.name, .neighbour]' '["s.a","s.b"]'
	symbolize 0 -r raw --sarif
	has out 'on s.a and s.b: '
}

test_one_change_outweighs_the_same_value() {
	{ header; named 1 in_text in_cold value=same "" write=0; } >same
	{ header; named 2 in_text in_cold value=changed "" write=0; } >changed
	symbolize_all 0 -r same -r changed
	json_is .value changed
}

test_edited_source_is_not_quoted() {
	cp "$fixtures/module/driver.c" .
	touch -d yesterday driver.c
	module=$PWD/built
	build_module "$module" "$PWD/driver.c"
	one_stack "$(module_frame in_text)" >raw
	symbolize_all 0 -r raw
	json_is '.accesses[0].source.text' "$(statement in_text)"
	sed -i 1d driver.c
	symbolize_all 0 -r raw
	json_is '.accesses[0].source | [.function, .text]' '["driver_read",null]'
}

test_suppression_rules() {
	local left rule

	all_harms >raw
	while read -r left rule; do
		echo "$rule" >rules
		symbolize_all 0 -r raw --suppressions rules
		same "$rule $(jq -s 'map(.count) | sort | join("")' out)" "$rule \"${left#-}\""
	done <<-'END'
		12457 race:driver_exit
		12457 race:^dr*exit$
		1234567 race:^exit
		1234567 race:driver_$
		- race:helper
		1234567 race_top:helper
		12356 race_top:driver_init
		- race:mm/slab.c
		- race:my_driver
		13457 race:s.sum
		123456 use-after-free:*
		7 data_race:*
		1234567 mutex:*
	END
}

test_suppression_files() {
	all_harms >raw
	printf '\xef\xbb\xbf# Known.\r\n\r\n  RACE : s.same  # benign\r\ndeadlock:x\r\n' >rules
	symbolize_all 0 -r raw --suppressions rules
	same "$(wc -l <out)" 6
	said "rules:3: RACE:s.same suppressed 1 report$"
	said "rules:4: deadlock:x is unused$"

	printf 'race:s.same\nraces:x\nrace:\nnonsense\n' >rules
	symbolize_all 1 -r raw --suppressions rules
	same "$(wc -l <out)" 6
	said 'rules:2: unknown type "races"'
	said "rules:3: no pattern"
	said "rules:4: unknown type"
	iconv -t UTF-16 rules >wide
	symbolize_all 1 -r raw --suppressions wide
	said UTF-16
	yes race:x | symbolize_all 1 -r raw --suppressions /dev/stdin || [ $? = 141 ]
	said "larger than 1 MiB"
}

test_too_many_lines_are_refused() {
	{ header; race 1 1 in_accessor in_text; } >raw
	head -c 8000001 /dev/zero | tr '\0' '\n' >lines
	symbolize 1 -r raw --baseline lines
	said 'lines: refused: it has more than 8000000 lines'
	symbolize 1 -r raw --kallsyms lines
	said 'lines: not usable as a symbol list: it has more than 8000000 lines'
}

test_baseline() {
	local old

	{ header; race 1 1 in_text in_cold; } >old
	symbolize_all 66 -r old --exit-code
	mv out old.json
	{ header; race 1 5 in_cold in_text; race 2 7 in_text in_exit; } >new
	for old in old old.json; do
		symbolize_all 0 -r old --baseline $old
		symbolize_all 66 -r new --baseline $old
		json_is .count 7
	done
	: >empty
	symbolize_all 66 -r old --baseline empty
	head -c 99 old.json >short
	symbolize_all 1 -r old --baseline short
	said "short:1: "
}

# The ways in which jq, editors and other systems write the same JSON.
layouts=(
	'jq .' 'jq -s .' 'jq -cs .' 'jq -S --tab .' 'jq -a -s --indent 7 .' 'jq -cj .' 'jq -s . | jq -s .'
	'jq . | sed "s/^ *//"' 'jq -s . | sed "s/$/\r/; 1s/^/\xef\xbb\xbf/"' 'jq . | tr "\n" "\r"'
	'jq -s . | sed "s/^ /\xc2\xa0/; 1i# known"' 'jq ".ticket = {id: 7}"'
)

test_baseline_in_any_layout() {
	local layout

	all_harms | sed 's/name=s.late/name=}]"\\x5c\\x20#{/' >raw
	symbolize_all 0 -r raw
	# Half are known by their ids alone, and half by their texts alone.
	jq -c 'select(.count != 3) | if .count % 2 == 0 then .id = "0" else del(.accesses) end' out >clean
	for layout in cat "${layouts[@]}"; do
		bash -c "$layout" <clean >old
		symbolize_all 66 -r raw --baseline old
		same "$layout: $(jq .count out)$(cat err)" "$layout: 3"
	done
	jq -s . /dev/null >old
	symbolize_all 66 -r raw --baseline old
	same "$(wc -l <out)" 7

	symbolize_all 0 -r raw
	jq -s . out >old
	replay 1 --plan --id none old
	same "$(cat err)" "ksan-replay: old: no report with id none is in it"
}

test_baseline_may_be_a_log() {
	two_races >raw
	{ echo; sed 's/^/[    9.000001] ksan: /; s/ /\xc2\xa0/6' raw; } >log
	symbolize_all 0 -r raw --baseline log
	echo '[ 9.1] ksan: lost 1x' >>log
	symbolize_all 1 -r raw --baseline log
	said "log:$(wc -l <log): damaged"
}

test_damaged_baseline() {
	local layout size i

	all_harms >raw
	symbolize_all 0 -r raw
	mv out clean
	sed '2s/\(.\{99\}\).*/\1/; 4s/,/,,/; 6i junk' clean >old
	symbolize_all 1 -r raw --baseline old
	json_is .count 6 5
	said 'old:2: the object is cut off'
	said 'old:4: the object is not valid JSON'
	said 'old:6: not a line of'
	{ head -n 1 clean | jq . | head -n 5; tail -n +2 clean | jq .; } >old
	symbolize_all 1 -r raw --baseline old
	json_is .count 7
	jq -s '{reports: .}' clean >old
	symbolize_all 1 -r raw --baseline old
	said 'old:1: not a report of'
	jq -s . clean | head -n -1 >old
	symbolize_all 1 -r raw --baseline old
	said 'old: cut off before the "]"'
	for layout in UTF-16 UTF-16LE; do
		iconv -t $layout clean >old
		symbolize_all 1 -r raw --baseline old
		said UTF-16
	done
	{ echo Known races:; cat clean; } >old
	symbolize_all 1 -r raw --baseline old
	said 'old: it does not start as JSON'
	yes '{}' | symbolize_all 1 -r raw --baseline /dev/stdin
	said 'too many problems'
	{ printf '{"id":"0","kind":"k","x":['; yes '{},' | head -n 300000; echo '{}]}'; cat clean; } >old
	symbolize_all 1 -r raw --baseline old
	said 'old:1: the object has more than 500000 values'
	same "$(cat out)" ""

	# An array that is cut anywhere is an error.
	jq -s . clean >whole
	size=$(wc -c <whole) RANDOM=1
	for i in {1..20}; do
		head -c $((1 + (RANDOM * 32768 + RANDOM) % (size - 2))) whole >old
		symbolize 1 -r raw --baseline old
		said 'cut off'
	done
}

# in_memory MIB COMMAND...: ASan ends a tool that holds more, or allocates more at once.
in_memory() {
	ASAN_OPTIONS+=:quarantine_size_mb=1:hard_rss_limit_mb=$1:max_allocation_size_mb=8 "${@:2}"
}

# copies COUNT: standard input, that many times, with a new 8-digit number in place of each "@".
copies() {
	jq -Rsj --argjson count "$1" 'split("@") as $parts | range($count) | (. + 1e7) as $i |
		$parts | join($i | tostring)'
}

test_large_baseline_is_not_held_whole() {
	local old

	two_races >raw
	symbolize_all 0 -r raw
	{ head -n 1 out | jq -c '.id = "@"' | copies 10000; cat out; } >lines
	{ printf '['; paste -sd, lines; echo ']'; } >array
	{ header; report @ 1 "$(access 1 0x0000000000001000)" | sed '/ image/d' | copies 100000; cat raw; } >log
	for old in lines array log; do
		in_memory 150 symbolize_all 0 -r raw --baseline $old
	done
}

test_sarif() {
	all_harms | sed 's/name=s.late/name={0}\\x0a"/' >raw
	env -C "$fixtures" "$build/ksan-symbolize" "$kernel/vmlinux" -m "$module" --sarif <raw >out
	json_is '[.version, .runs[0].tool.driver.rules[].id, (.runs[0].results | length)]' \
		'["2.1.0","use-after-free","data-race",7]'
	json_is '.runs[0].results[0] | (.message.text | contains("{{0}}\n\"")),
		(.locations[0].physicalLocation | "\(.artifactLocation.uri):\(.region.startLine)")' \
		true "module/driver.c:$(line_of module/driver.c in_cold)"
}

# sarif_sides_are PLACE...: each result's location and then its related ones.
sarif_sides_are() {
	json_is '.runs[0].results[] | (.locations[], .relatedLocations[]) | .message.text[:1] + " " +
		(.physicalLocation | "\(.artifactLocation.uri | sub(".*/"; "")):\(.region.startLine)")' "$@"
	json_is '[.runs[0].results[].stacks[].frames[].location.physicalLocation.artifactLocation.uri |
		select(. == null or . == "")]' '[]'
}

test_sarif_places_every_result() {
	local text

	text=driver.c:$(line_of module/driver.c in_text)
	{ header; race 1 1 in_text in_cold; } | symbolize 0 --sarif
	sarif_sides_are "1 my_driver.ko:1" "2 my_driver.ko:1"
	{ header; report 1 1 "$(access 1 "$(kernel_frame in_clone)")" "$(access 0 "$(module_frame in_text)")"; } |
		symbolize 0 -m "$module" --sarif
	sarif_sides_are "2 $text" "1 vmlinux:1"
	one_stack "$(kernel_frame in_clone)" "$(module_frame in_text)" | symbolize 0 -m "$module" --sarif
	sarif_sides_are "1 $text"
	{ header; report 1 1 "$(access 1 0x0000000000001000)" "$(access 0 | head -n 1)"; } | symbolize 0 --sarif
	sarif_sides_are "1 vmlinux:1" "2 vmlinux:1"
}

test_large_sarif_is_not_held_whole() {
	{ header; race @ 1 in_text in_cold | sed '5s/0x.*/0xffffffff@ image=0/' | copies 8000; } >raw
	in_memory 150 symbolize 0 -m "$module" -r raw --sarif
	json_is '.runs[0].results | length' 8000
}

test_write_sarif() {
	local format

	all_harms >raw
	echo race:s.same >rules
	symbolize 0 -m "$module" -r raw --suppressions rules --sarif
	mv out expected
	for format in --no-pager --json --sarif; do
		symbolize 66 -m "$module" -r raw --suppressions rules --exit-code $format
		cat out err >alone
		symbolize 66 -m "$module" -r raw --suppressions rules --exit-code $format --write-sarif file
		cat out err | cmp - alone
		cmp file expected
	done

	head -n -1 raw | symbolize_all 1 --write-sarif file
	same "$(jq -c '.runs[0] | [.invocations[0].executionSuccessful, (.results | length)]' file)" \
		'[false,6]'
	symbolize_all 1 -r raw --write-sarif missing/file
	said "missing/file: cannot be written: No such file"
	same "$(wc -l <out)" 7
	symbolize_all 1 -r raw --write-sarif /dev/full
	said "full: cannot be written: No space"
	symbolize 2 --follow --write-sarif file
}

# finish_run [VARIABLE=VALUE]...: run ksan-run's last steps on ./run, as after a guest whose
# command exited with 5. Leaves "STATUS:FAILURE" in "result", and a line in "calls" for each
# run of ksan-symbolize.
finish_run() (
	local run=$PWD/run stock=$PWD/none KSAN_PATH='' vmlinux=$kernel/vmlinux filters=()
	local sarif=sarif json='' coverage='' replay='' failure='' status=''

	(($# == 0)) || local "$@"
	[ ! -e rules ] || filters=(--suppressions rules)
	mkdir -p run/bin run/out run/modules
	cp "$module/my-driver.ko" run/modules/
	printf '#!/bin/sh\necho >>calls\nexec "%s" "$@"\n' "$build/ksan-symbolize" >run/bin/ksan-symbolize
	chmod +x run/bin/ksan-symbolize
	echo 5 >run/out/end
	rm -f run/sarif
	: >calls
	: >sarif
	# shellcheck disable=SC2317 # results.sh calls it.
	say() { echo "$*" >&2; }
	# shellcheck source=/dev/null
	. "$here/../../scripts/lib/results.sh"
	show_reports
	write_files
	echo "$status:$failure" >result
) >out 2>err

# run_gave RESULT CALLS SARIF-RESULTS
run_gave() {
	same "$(cat result) $(wc -l <calls) $(jq '.runs[0].results | length' sarif)" "$*"
}

test_run_symbolizes_once() {
	mkdir -p run/out
	: >run/reports
	finish_run
	run_gave 5: 0 ""
	header >run/reports
	finish_run
	run_gave 5: 1 0
	same "$(cat out err)" "no reports"

	all_harms >run/reports
	finish_run
	run_gave 66: 1 7
	mv sarif expected
	header | sed s/version=1/version=2/ >run/out/trace_table
	finish_run
	cmp sarif expected
	finish_run json=y
	cmp sarif expected
	same "$(wc -l <out)" 7
	finish_run failure=crashed
	run_gave 66:crashed 1 7
	finish_run sarif=/dev/full
	run_gave "66:/dev/full: cannot be written" 1 ""
	echo 'race:*' >rules
	finish_run
	run_gave 5: 1 0
	rm rules
	all_harms | head -n -1 >run/reports
	finish_run
	run_gave "5:the reports could not all be symbolized; --save keeps them" 1 6
}

test_coverage() {
	local cold text

	cold=$(line_of module/driver.c in_cold) text=$(line_of module/driver.c in_text)
	{
		header | sed s/version=1/version=2/
		race 1 1 in_text in_text | grep '^ image'
		echo "site address=$(module_frame in_cold) runs=4 shared=0"
		echo "site address=$(module_frame in_text) runs=2 shared=1"
	} >raw
	symbolize 0 -m "$module" -r raw --lcov
	same "$(grep -E '^(BR)?DA' out | sort | xargs)" \
		"$(printf '%s\n' "DA:$cold,4" "DA:$text,2" "BRDA:$cold,0,0,0" "BRDA:$text,0,0,1" \
			"BRDA:$cold,0,1,1" "BRDA:$text,0,1,1" | sort | xargs)"
	same "$(grep '^BR[FH]' out | xargs)" "BRF:4 BRH:3"
	# lcov 2 refuses a branch that is taken on a line that did not run.
	sed s/runs=2/runs=0/ raw | symbolize 0 -m "$module" --lcov
	has out "^DA:$text,1$"
	symbolize 0 -m "$module" -r raw
	grep -q 'driver_read: 2 of 2 lines ran, 1 touched shared data$' out
	two_races | symbolize 1 --lcov
	said "no watched line is known"
}

# coverage_of CALLEE...: a coverage file in which those calls ran once.
coverage_of() {
	local callee

	header | sed s/version=1/version=2/
	report 1 1 | grep '^ image 1'
	for callee; do
		echo "site address=$(module_frame "$callee") runs=1 shared=0"
	done
}

# row_before ADDRESS: the line that the module's table has for the byte before it.
row_before() {
	addr2line -e "$module/loaded" "$(printf %x $(($1 - 1)))" | sed 's/.*://; s/ .*//'
}

# hot_end FUNCTION: the address after its hot part.
hot_end() {
	echo $(($(nm -S "$module/loaded" | awk -v name="$1" '$4 == name { print "0x" $1 " + 0x" $2 }')))
}

# When GCC leaves such rows out depends on its version, so they are taken out here.
test_cold_part_without_a_row() {
	local first plain last row

	echo '__cold void in_clone(unsigned int), in_aligned(void);' >cold.h
	compile -I"$fixtures/linux/include" -include cold.h -gno-variable-location-views -S -o - \
		"$fixtures/module/cold.c" |
		sed -E '/^check_(first|last)\.cold:/,/^\.LFE/ { /\.loc /d }' >cold.s
	module=$PWD/built
	build_module "$module" "$PWD/cold.s"
	first=$(row_before "$(hot_end check_first)")
	plain=$(line_of module/cold.c in_clone)
	last=$(row_before "$(hot_end check_last)")
	one_stack "$(module_frame in_cold)" "$(module_frame in_clone)" "$(module_frame in_aligned)" >raw
	symbolize_all 0 -r raw
	json_is '.accesses[0].stack[] | "\(.function):\(.line)"' \
		"check_first:$first" "check_plain:$plain" "check_last:$last"
	coverage_of in_cold in_clone in_aligned | symbolize 0 -m "$module" --lcov
	same "$(grep ^FN: out | xargs)" "FN:$first,check_first FN:$plain,check_plain FN:$last,check_last"

	# The id is that of earlier releases, which took the row before.
	row=$(row_before "$(return_address built/loaded in_aligned)")
	((first < plain && row < last))
	one_stack "$(module_frame in_aligned)" | symbolize_all 0
	json_is .id "$(printf 'data-race\0my_driver check_last cold.c:%s\0' "$row" | sha256sum | head -c 16)"
}

test_lcov_names_each_function_once() {
	printf '%s\n' '#include <linux/accessor.h>' '#line 10' 'void outer(void) { in_text();' '#line 30' \
		'in_exit(); counter++; }' '#line 20' 'void between(void) { in_cold(); counter++; }' >driver.c
	module=$PWD/built
	build_module "$module" "$PWD/driver.c"
	coverage_of in_text in_cold in_exit | symbolize 0 -m "$module" --lcov
	same "$(grep ^FN: out | xargs)" "FN:10,outer FN:20,between FN:30,outer@30"
}

test_follow_prints_each_race_once() {
	{ two_races; race 3 1 in_text in_accessor; } | symbolize_all 0 --follow
	json_is .count 12 1
	symbolize 2 --follow --sarif
}

# on_terminal VARIABLE=VALUE...
on_terminal() {
	env TERM=xterm "$@" script -qec "$build/ksan-symbolize -r raw" /dev/null >out
}

test_colour_and_pager() {
	two_races >raw
	on_terminal PAGER='sed s/^/paged:/'
	grep -qP '^paged:\x1b\[1;31mdata-race in ' out
	on_terminal PAGER=false KSAN_PAGER= NO_COLOR=1
	grep -q '^data-race in ' out
	on_terminal PAGER=no-such-pager
	grep -q '^ksan: 2 reports' out
	PAGER=false symbolize 0 -r raw
	grep -q '^data-race in ' out
	symbolize 0 -r raw --color=always
	grep -qP '^\x1b' out
}

test_debuginfod_only_when_set() {
	local id

	id=$(build_id "$module/my-driver.ko")
	mkdir -p "server/buildid/$id"
	cp "$module/my-driver.ko" "server/buildid/$id/debuginfo"
	one_stack "$(module_frame in_text)" >raw
	export DEBUGINFOD_CACHE_PATH=$PWD/cache
	DEBUGINFOD_URLS=file://$PWD/server symbolize 0 --json -r raw
	functions_are driver_read
	symbolize 0 --json -r raw
	functions_are "?"
}

# replay STATUS ARGUMENT...: leaves the output in "out" and "err". The kernel is ./sys.
replay() {
	local status=0

	KSAN_SYSFS=$PWD/sys timeout 20 "$build/ksan-replay" "${@:2}" >out 2>err || status=$?
	[ $status = "$1" ] || fail "exit status $status, not $1, for: ${*:2}"
}

test_replay_option_syntax() {
	printf '%s\n' 'meetings 1' 'reproduced_ms 1500' >answer
	replay 66 answer --stat
	same "$(cat out)" "reproduced, after 1.5 s"

	# Of the options that choose what to do, the last one wins.
	replay 66 --help --stop --status answer
	replay 0 --status answer -h
	grep -q '^Usage: ksan-replay' out

	two_races >raw
	replay 1 "-m$module" --pl --id=none raw -- command --help
	said "raw: no report with id none"
	replay 2 --st
	said "'--st' is ambiguous"
	replay 2 --plan
	said "give a file of reports"
	replay 2
}
