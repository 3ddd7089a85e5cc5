# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # The variables are ksan-run's too.
# The directory $run, under TMPDIR, and what ksan-run does when there is no room left in it.

no_room="${TMPDIR:-/tmp} is full; make room there, or set TMPDIR to another directory"

# The reserve holds blocks and inodes for the reports. It is random, so that it cannot be compressed.
make_run_directory() {
	run=$(mktemp -dt ksan-run.XXXXXX) ||
		die "cannot make a directory in ${TMPDIR:-/tmp}; set TMPDIR to another directory"
	mkdir "$run"/{bin,modules,out,probes,reserve,stock}
	head -c 4M /dev/urandom | split -b 256K - "$run/reserve/"
}

release_reserve() {
	rm -rf "$run/reserve"
}

# Only a write tells, since a quota does not show in the file system's free space.
has_room() (
	trap '' INT TERM HUP
	trap 'rm -f "$run/room"' EXIT
	head -c 64K /dev/urandom >"$run/room"
) 2>/dev/null
