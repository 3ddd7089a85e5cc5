# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # lib.sh sets the variables.
# The litmus cases that run only once: what the guest runs, and how its files are judged.

once=$here/once
wanted=${ONCE_CASES:-.}
rounds=${ONCE_ROUNDS:-10}
[[ ! $quick ]] || rounds=1

stages=(racy unproven correct default small)
with_features=
if [[ $wanted == . && ! $quick ]]; then
	with_features=y
	stages=(racy unproven correct disabled default small origins limits)
	[[ $kernel != 6.12 ]] || stages+=(tasks objects depot)
fi

guest_command() {
	printf '%s\n' "$once/guest" "$rounds" "$wanted" "${stages[@]}"
}

# Each file is symbolized alone, since ksan-symbolize would merge the reports of two rounds.
labelled_reports() {
	local file label order

	for file in *.raw; do
		[[ $file != false.* ]] || continue
		grep -q '^end ' "$file" || continue
		IFS=. read -r label order _ <<<"${file%.raw}"
		symbolize --json -r "$file" | sed "s/^{/{\"label\":\"$label\",\"order\":\"${order:-forward}\",/"
	done
}

find_problems() {
	awk -f "$here/marks.awk" "$once"/module/*.c >marks.json
	awk -F '[(,]' '/^(RACY|FREED|UNPROVEN|SPECIAL)\(/ {
		file = FILENAME
		sub(/.*\//, "", file)
		printf "{\"name\": \"%s\", \"file\": \"%s\", \"line\": %d}\n", $2, file, FNR
	}' "$once"/module/*.c >declared.json
	labelled_reports >reports.json
	jq -rs -L "$once" --slurpfile marks marks.json --slurpfile declared declared.json \
		--rawfile cases cases --rawfile runs runs -f "$once/racy.jq" reports.json >problems.new
	mv problems.new problems
}

# ran CASE LABEL...: under each label, and every run took all its steps.
ran() {
	local label

	lacks runs " $1 broke$"
	for label in "${@:2}"; do
		grep -q "^$label forward $1 ran$" runs || {
			echo "$1 did not run in $label"
			return 1
		}
	done
}

is_reported() {
	ran "$1" round1 "round$rounds"
	lacks problems "^$1 round"
}

is_suspected() {
	ran "$1" unproven
	lacks problems "^$1 unproven"
}

is_silent() {
	local file status=0

	ran "$1" unstalled default few_slots few_objects tiny
	for file in "false.$1".*.raw; do
		[[ -e $file ]] || continue
		status=1
		symbolize --json -r "$file" | jq -r -L "$once" --arg file "$file" \
			'include "reports"; "\($file): \(summary)"'
	done
	return "$status"
}

no_report() {
	local file

	for file; do
		has "$file" '^ksan-reports '
		lacks "$file" '^report '
	done
}

nothing_when_disabled() {
	has runs '^disabled .* ran$'
	lacks runs '^disabled .* broke$'
	no_report disabled.forward.raw disabled.reversed.raw
}

# counted FILE NAME [LEAST]
counted() {
	at_least "$(figure "$1" "$2")" "${3:-1}"
}

# origins_are_bounded LABEL MOST: thousands of queueings added no more nodes than that.
origins_are_bounded() {
	local added

	ran requeue "$1"
	no_report "$1.raw"
	added=$(growth "$1.before" "$1.stats" origins)
	at_least "$added" 1
	at_most "$added" "$2"
	counted "$1.stats" dropped_origins
}

hidden_race_is_explained() {
	ran hidden hidden
	no_report hidden.raw
	has unmodelled '^[1-9][0-9]* core_idle$'
	sort -c -s -k1,1nr unmodelled
}

many_tasks_are_harmless() {
	ran many_tasks many_tasks
	no_report many_tasks.raw
	ran wrong_mutex after_tasks
	lacks problems '^wrong_mutex after_tasks '
}

many_objects_are_harmless() {
	ran many_objects many_objects
	no_report many_objects.raw
	at_most "$(growth many_objects.before many_objects.stats depot_bytes)" 10000
	ran wrong_mutex after_objects
	lacks problems '^\w+ after_objects '
}

full_depot_is_harmless() {
	counted many_stacks.stats dropped_stacks
	ran wrong_mutex after_stacks
	lacks problems '^\w+ after_stacks '
}

# slow_verdict STAGE NAME COMMAND...
slow_verdict() {
	if [[ " ${stages[*]} " == *" $1 "* ]]; then
		verdict "${@:2}"
	else
		skip "$label: $2" "It is slow, so it runs only on 6.12."
	fi
}

# judge_case NAME FAMILY...
judge_case() {
	[[ $1 =~ $wanted ]] || return 0
	case $2 in
	data-race | use-after-free) verdict "reported in each round: $1" is_reported "$1" ;;
	unproven) verdict "suspected or reported: $1" is_suspected "$1" ;;
	correct) verdict "silent: $1" is_silent "$1" ;;
	esac
}

list_details() {
	jq -nr -L "$once" 'include "details"; details.name' >details
}

judge_detail() {
	verdict "detail: $1" lacks problems "^detail $1: "
}

judge_features() {
	verdict "enabled=0 reports no racy case" nothing_when_disabled
	verdict "the details to check are listed" list_details
	for_each_line details judge_detail
	verdict "proofs are counted" counted racy.stats races_unordered "$rounds"
	verdict "an unknown call hides a race, and is named" hidden_race_is_explained
	verdict "endless requeueing makes few origins" origins_are_bounded requeue 64
	verdict "lower limits make fewer" origins_are_bounded narrow 4
	verdict "lack of clock slots is counted" counted few_slots.stats dropped_clock_entries
	verdict "lack of sync objects is counted" counted few_objects.stats dropped_sync_objects
	verdict "lack of witnesses is counted" counted tiny.stats dropped_witnesses
	slow_verdict tasks "50,000 tasks give no report, and a race is proven after them" \
		many_tasks_are_harmless
	slow_verdict objects "every race is proven after a million objects and locks" \
		many_objects_are_harmless
	slow_verdict depot "every race is proven when the depot is full" full_depot_is_harmless
}

judge_suite() {
	verdict "the reports symbolize" find_problems
	for_each_line cases judge_case
	verdict "racy cases give no other report, at any size" lacks problems '^stray '
	[[ ! $with_features ]] || judge_features
	verdict "the kernel has no complaint" ran_cleanly
}
