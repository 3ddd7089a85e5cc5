# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
#
# What a report tells beyond its accesses: locks, origins, sleeps, objects and weak evidence.

# stacked LINE FRAME
stacked() {
	printf ' %s frames=1\n  frame %s\n' "$1" "$2"
}

detailed_race() {
	header
	report 1 1 "$(
		access 1 "$(module_frame in_accessor)" | sed '1s/$/ locks=1 origins=1/'
		stacked "lock name=dev.lock shared=0" "$(module_frame in_aligned)"
		stacked 'origin what=work\x20queued' "$(module_frame in_init)"
	)" "$(
		access 0 "$(module_frame in_text)" | sed '1s/$/ sleeps=1/; s/1000 marked/1002 marked/'
		stacked sleep "$(kernel_frame in_clone)"
		stacked "object storage=heap base=0xffff888000000ff0 size=64" "$(module_frame in_exit)"
	)" | sed '1s/$/ object=1/'
}

test_details_are_symbolized() {
	detailed_race | symbolize_all 0
	quiet
	json_is '[.accesses[0] | .locks[0].stack, .origin[0].stack] + [.accesses[1].sleep, .location.allocated] |
		.[][] | "\(.function) \(.file):\(.line) \(.image)"' \
		"$(in_module driver_aligned in_aligned)" "$(in_module driver_init in_init)" \
		"$(in_kernel cloned fs/open.c in_clone)" "$(in_module driver_exit in_exit)"
}

test_offset_is_of_the_first_common_byte() {
	detailed_race >raw
	symbolize_all 0 -r raw
	json_is '.location | del(.allocated)' \
		'{"storage":"heap","address":"0xffff888000000ff0","size":64,"offset":18}'
	sed s/size=64/size=18/ raw | symbolize_all 0
	json_is '.location | has("offset")' false
}

test_reordered_store_yields_to_the_plain_race() {
	{ header; race 1 1 in_accessor in_text | sed 's/write=1/& reordered=1/'; } >raw
	symbolize_all 0 -r raw
	json_is '[.accesses[].reordered]' '[true,null]'
	symbolize 0 -m "$module" -r raw
	grep -q 'write, with no barrier before the next marked store$' out

	race 2 1 in_accessor in_text >>raw
	symbolize_all 0 -r raw
	json_is '[.count, .accesses[].reordered]' '[2,null,null]'
}

test_id_ignores_details() {
	{ header; race 1 1 in_accessor in_text; } | symbolize_all 0
	mv out plain
	detailed_race | symbolize_all 0
	json_is .id "$(jq -r .id plain)"
}

test_frozen_details() {
	symbolize 0 --json -r "$fixtures/version-1-details.txt"
	diff "$fixtures/version-1-details.json" out
	symbolize 0 -r "$fixtures/version-1-details.txt"
	diff "$fixtures/version-1-details.out" out
}

test_damaged_details_name_their_cause() {
	local script cause

	detailed_race >raw
	while read -r script cause; do
		sed "$script" raw | symbolize_all 1
		said "$cause"
		same "$(wc -l <err)" 1
		same "$(cat out)" ""
	done <<-'END'
		7,8d lacks 1 of its locks
		9,10d lacks 1 of its origins
		13,14d lacks 1 of its sleeps
		15,16d lacks its object
		11,14d lacks 1 of its accesses
		8d lacks 1 of its frames
		s/locks=1// more locks than
		5,6d more locks than
		s/object=1// more objects than
		s/locks=1/locks=257/ from 0 to 256
		s/shared=0// shared= is missing
		s/what=/why=/ what= is missing
	END
}

test_shell_sleep_is_not_a_report_line() {
	{ detailed_race; printf '%s\n' 'sleep 1' '+ sleep 0.5'; } | symbolize_all 0
	quiet
	json_is .count 1
}

test_lock_and_origin_names_stay_text() {
	detailed_race | sed -E 's/(dev.lock|work)/\\x1b[2J\\x0a%s\\xff/' >raw
	symbolize_all 0 -r raw
	json_is '.accesses[0] | .locks[0].name, .origin[0].what | startswith("\u001b[2J\n%s\ufffd")' true true
	symbolize 0 -r raw
	grep -qF 'holding \x1b[2J\x0a%s\xff, taken at:' out
	grep -qF '    \x1b[2J\x0a%s\xff queued at:' out
}

test_suspects_do_not_read_as_proofs() {
	local evidence

	for evidence in undecided changed near-miss; do
		detailed_race | sed "s/=caught/=$evidence/" | symbolize 0 -m "$module"
		grep -q "^possible data-race in driver_read / driver_write ($evidence, " out
		same "$(tail -n 1 out)" "ksan: 1 possible race, not proven, seen 1 time"
	done
}
