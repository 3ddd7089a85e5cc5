# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # once.test sets the variables.
# Judges what the guest left in the current directory.

symbolize() {
	ksan-symbolize -m . --json -r "$1" 2>symbolize.log || {
		cat symbolize.log >&2
		return 1
	}
}

# Each file apart, since ksan-symbolize would merge one round's reports with the next's.
labelled_reports() {
	local file label order

	for file in *.raw; do
		[[ $file != false.* ]] || continue
		grep -q '^end ' "$file" || continue
		IFS=. read -r label order _ <<<"${file%.raw}"
		symbolize "$file" | sed "s/^{/{\"label\":\"$label\",\"order\":\"${order:-forward}\",/"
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
		symbolize "$file" | jq -r -L "$once" --arg file "$file" \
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

# figure FILE NAME: a line of a copy of stats.
figure() {
	awk -v name="$2" '$1 == name { print $2; found = 1 } END { exit !found }' "$1"
}

# counted FILE NAME [LEAST]
counted() {
	grep "^$2 " "$1"
	test "$(figure "$1" "$2")" -ge "${3:-1}"
}

# origins_are_bounded LABEL MOST: thousands of queueings added no more nodes than that.
origins_are_bounded() {
	local before after

	ran requeue "$1"
	no_report "$1.raw"
	before=$(figure "$1.before" origins)
	after=$(figure "$1.stats" origins)
	echo "origins went from $before to $after"
	((after > before && after - before <= $2))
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

judge_cases() {
	local name family

	verdict "the reports symbolize" find_problems
	while read -r name family _; do
		[[ $name =~ $wanted ]] || continue
		case $family in
		data-race | use-after-free) verdict "reported in each round: $name" is_reported "$name" ;;
		unproven) verdict "suspected or reported: $name" is_suspected "$name" ;;
		correct) verdict "silent: $name" is_silent "$name" ;;
		esac
	done <cases
	verdict "racy cases give no other report, at any size" lacks problems '^stray '
}

judge_features() {
	local name

	verdict "enabled=0 reports no racy case" nothing_when_disabled
	for name in $(jq -nr -L "$once" 'include "details"; details.name'); do
		verdict "detail: $name" lacks problems "^detail $name: "
	done
	verdict "proofs are counted" counted racy.stats races_unordered "$rounds"
	verdict "an unknown call hides a race, and is named" hidden_race_is_explained
	verdict "endless requeueing makes few origins" origins_are_bounded requeue 64
	verdict "lower limits make fewer" origins_are_bounded narrow 4
	verdict "lack of clock slots is counted" counted few_slots.stats dropped_clock_entries
	verdict "lack of sync objects is counted" counted few_objects.stats dropped_sync_objects
	verdict "lack of witnesses is counted" counted tiny.stats dropped_witnesses
	if [[ " ${stages[*]} " == *' tasks '* ]]; then
		verdict "50,000 tasks give no report, and a race is proven after them" \
			many_tasks_are_harmless
	fi
}
