# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # lib.sh sets the variables.
# Judges what guest/cases.sh left in the current directory.

# calls_of CASE LOG: sets $found, and checks that both sides ran.
calls_of() {
	local first second

	grep "^$1 " "$2" >line
	cat line
	read -r _ found first second contended_first contended_second <line
	((first > 0 && second > 0))
}

find_problems() {
	{
		grep -E '^\w+ (data-race|exclusive) ' cases
		echo 'init data-race any syscall transient_init kthread transient_thread'
	} >racy.cases
	awk -f "$here/marks.awk" "$here"/module/*.c >marks.json
	symbolize --kallsyms kallsyms --json -r init.raw -r racy.raw >racy.json
	jq -rs --slurpfile marks marks.json --rawfile cases racy.cases -f "$here/racy.jq" \
		racy.json >problems.new
	mv problems.new problems
}

is_reported() {
	calls_of "$1" racy.log
	lacks problems "^$1 "
	test "$found" = 1
}

is_not_reported() {
	calls_of "$1" "$2"
	exits 1 grep -q "^$1 1 " line
	((contended_first > 0 && contended_second > 0))
}

nothing_when_off() {
	local name

	while read -r name _; do
		[[ $name == init ]] || is_not_reported "$name" off.log
	done <racy.cases
}

no_false_report() {
	[[ ! -s correct.raw ]] || symbolize --json -r correct.raw |
		jq -c '[.kind, (.accesses[] | [.stack[:4][] | "\(.function):\(.line)"])]'
	test -e correct.raw -a ! -s correct.raw
}

# judge_case NAME FAMILY...
judge_case() {
	case $2 in
	data-race | exclusive) verdict "reported: $1" is_reported "$1" ;;
	guarded | correct) verdict "silent: $1" is_not_reported "$1" correct.log ;;
	esac
}

judge_cases() {
	local total

	verdict "the reports symbolize" find_problems
	for_each_line cases judge_case
	verdict "reported: init code of a module since unloaded" lacks problems '^init '
	verdict "racy cases give no other report" lacks problems '^stray '
	verdict "correct cases give no report" no_false_report
	verdict "enabled=0 reports no racy case" nothing_when_off

	total=$(cat contended)
	verdict "locked and annotated cases made a million contended accesses" \
		test "$total" -ge 1000000
	echo "# $total contended accesses"
}
