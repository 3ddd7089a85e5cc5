# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Messages, and what else all the scripts need. Sourced first, by a script that has set $top to ksan's tree.

set -euo pipefail
shopt -s inherit_errexit nullglob extglob

# shellcheck source=scripts/lib/cache.sh
. "${top:?}/scripts/lib/cache.sh"

# kmod's tools are in sbin, which Debian leaves off a user's PATH.
PATH+=:/usr/sbin:/sbin

# The options and variables of a make that called us must not reach kbuild.
unset MAKEFLAGS MFLAGS MAKELEVEL

say() {
	printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
	say "$@"
	exit 1
}

# how_to_install PACKAGE...: the end of a message. The names are Debian's.
how_to_install() {
	if command -v apt-get >/dev/null; then
		echo "run: sudo apt-get install $*"
	else
		echo "install what Debian calls $*"
	fi
}

# need PROGRAM:PACKAGE...
need() {
	local pair programs=() packages=()

	for pair; do
		command -v "${pair%:*}" >/dev/null && continue
		programs+=("${pair%:*}") packages+=("${pair#*:}")
	done
	((${#programs[@]} == 0)) ||
		die "these programs are missing: ${programs[*]}; $(how_to_install "${packages[@]}")"
}

# interruptible COMMAND...: run it in a subshell. Bash puts off a trap until a command in the
# foreground has ended, but not during "wait". Do not call this in a condition, which would
# switch off the subshell's "set -e".
interruptible() {
	(
		trap - INT QUIT
		"$@"
	) <&0 &
	wait $!
}

# Copy make's output to standard error. Its line for each file is left out,
# except on a terminal, where they overwrite one another to show progress.
progress() {
	local line erase=

	[[ ! -t 2 ]] || erase=$'\r\e[K'
	while IFS= read -r line; do
		if [[ $line == make*' is up to date.' ]]; then
			continue
		elif [[ ! $line =~ ^\ \ [A-Z][A-Z0-9_]+(\ \[M\])?\ +[^\ ]+$ ]]; then
			printf '%s%s\n' "$erase" "$line"
		elif [[ $erase ]]; then
			printf '%s%.78s' "$erase" "$line"
		fi
	done >&2
	printf %s "$erase" >&2
}

# kbuild_path WHAT PATH: refuse a path that make or its shell would take apart.
kbuild_path() {
	[[ ! $2 =~ [][[:space:]:\;\"\'\\\`\$\#%\&\|\<\>\(\)*?=] ]] ||
		die "$2: kbuild cannot take a path with '${BASH_REMATCH[0]}' in it; move $1"
}
