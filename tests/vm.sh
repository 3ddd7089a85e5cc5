# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The host's side of the tests that build modules, run a script in a guest, and judge the
# files that it leaves in the current directory. tests/guest.sh is the guest's side.

# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

builds=${KSAN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ksan}/litmus

# copy_to_cache SOURCE NAME: bring $builds/NAME up to date, keeping what was built
# there, and keep other runs out of it until this shell exits.
copy_to_cache() {
	local fd

	mkdir -p "$builds/$2" && exec {fd}>"$builds/$2.lock" && flock "$fd" &&
		rsync -rcL "$1/" "$builds/$2/"
}

# clean_build LOG DIR: a warning shows only when its file is compiled, so such a build is not kept.
clean_build() {
	lacks "$1" 'warning|WARNING|objtool' && return
	rm -rf "$2"
	return 1
}

# build_cases KERNEL DIR: builds the tools, and copies DIR's instrumented modules to here.
build_cases() {
	make -sC "$top/userspace" -j"$(nproc)"
	ksan-build -k "$1" -o . "$2" 2>&1 | tee build.log
	clean_build build.log "$2"
}

# run_guest OPTION... -- COMMAND...: leaves ./console, ./guest.log, and ksan-run's ./status.
run_guest() {
	local status=0

	ksan-run --share . --console console "$@" >guest.out 2>guest.log || status=$?
	echo "$status" >status
}

# Reports take the place of the command's exit status, so a guest's script prints a last line.
guest_finished() {
	has guest.log '^finished$'
}

# boot OPTION... -- COMMAND...
boot() {
	run_guest "$@"
	guest_finished
}

# no_complaint [CONSOLE]
no_complaint() {
	lacks "${1:-console}" 'WARNING|BUG|Call Trace|lockdep is turned off|unknown reason|Oops'
}

# The console without its time stamps.
kernel_log() {
	tr -d '\r' <console | sed -E 's/^\[[ 0-9.]+\] //'
}

# symbolize ARGUMENT...: with the modules here. Its messages are shown only if it fails.
symbolize() {
	ksan-symbolize -m . "$@" 2>symbolize.log && return
	cat symbolize.log >&2
	return 1
}

# figure FILE NAME: the value in a line "NAME VALUE", as in a copy of stats.
figure() {
	awk -v name="$2" '$1 == name { print $2; found = 1 } END { exit !found }' "$1"
}

# growth FILE LATER_FILE NAME: prints nothing if a figure is missing, which fails any comparison.
growth() {
	local before after

	before=$(figure "$1" "$3") && after=$(figure "$2" "$3") && echo $((after - before))
}

# keep_files NAME: copies the current directory to $LITMUS_KEEP/NAME, if that variable is set.
keep_files() {
	[[ ! ${LITMUS_KEEP-} ]] || cp -rT . "$LITMUS_KEEP/$1"
}
