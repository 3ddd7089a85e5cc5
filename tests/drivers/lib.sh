# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Sourced by the tests of real drivers.

# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

make -sC "$top" build/fileops || exit

# watch_fs NAME KERNEL TYPE SECONDS OPTION...: run file operations under ksan-run,
# into $scratch/NAME.json. The workload must finish, and the kernel stay quiet.
watch_fs() {
	local out=$scratch/$1

	exits 66 ksan-run --json -k "$2" --console "$out.console" "${@:5}" -- \
		"$top/tests/drivers/fs-workload" "$3" seconds "$4" >"$out.json" 2>"$out.log" ||
		{ cat "$out.log" && false; }
	has "$out.log" 'rounds of file operations'
	has "$out.log" 'file system is clean'
	lacks "$out.console" 'WARNING:|BUG:'
	# These drivers misuse no lock and no context, so such a report would be false.
	lacks "$out.json" '"evidence":"observed"'
	"$top/tests/drivers/check-names" "$out.json"
}
