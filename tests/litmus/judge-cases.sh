# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # litmus.test sets the variables.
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
	symbolize -r init.raw -r racy.raw >racy.json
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
	[[ ! -s correct.raw ]] || symbolize -r correct.raw |
		jq -c '[.kind, (.accesses[] | [.stack[:4][] | "\(.function):\(.line)"])]'
	test -e correct.raw -a ! -s correct.raw
}

judge_cases() {
	local name family total

	verdict "the reports symbolize" find_problems
	while read -r name family _; do
		case $family in
		data-race | exclusive) verdict "reported: $name" is_reported "$name" ;;
		guarded | correct) verdict "silent: $name" is_not_reported "$name" correct.log ;;
		esac
	done <cases
	verdict "reported: init code of a module since unloaded" lacks problems '^init '
	verdict "racy cases give no other report" lacks problems '^stray '
	verdict "correct cases give no report" no_false_report
	verdict "enabled=0 reports no racy case" nothing_when_off

	total=$(cat contended)
	verdict "locked and annotated cases made a million contended accesses" \
		test "$total" -ge 1000000
	echo "# $total contended accesses"
}
