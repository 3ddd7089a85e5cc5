# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The cache. Each entry is a directory with a manifest of its files, by which damage is noticed.

cache=$(realpath -m -- "${KSAN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ksan}")
manifest=.ksan-manifest
declare -A checked=()	# the entries that this shell has found whole
lazy_checks='' unchecked_trees=''

# Print a short hash of standard input.
digest() {
	sha256sum | cut -c1-16
}

# need_writable FILE: make its directory in the cache, or say why FILE cannot be written there.
need_writable() {
	local error

	error=$(mkdir -p "${1%/*}" 2>&1 && { : >>"$1"; } 2>&1) && [[ -w ${1%/*} ]] && return
	: "${error:=Permission denied}"
	die "cannot write to the cache, $cache: ${error##*: } in ${1%/*};" \
		"make it writable, or set KSAN_CACHE to another directory"
}

# lock FILE: hold FILE's lock until this shell or subshell exits.
lock() {
	local fd

	need_writable "$1"
	exec {fd}>"$1"
	flock -n "$fd" && return
	say "waiting for another process that holds $1"
	flock "$fd"
}

# list_files DIR: a line "CHECK ./PATH" for each. To be quick on a whole kernel tree, CHECK is the
# size, and has a checksum only in the top two levels, where the programs are, and for modules and
# the kernel's image. Times are left out, since a cache may be restored from a copy.
list_files() (
	cd "$1" || exit
	{
		find . ! -type d ! -name "$manifest" -printf '%s %p\n'
		find . -type f -size -64M ! -name "$manifest" \( ! -path './*/*/*' -o -name bzImage -o \
			-name '*.ko' ! -path '*/lib/modules/*' \) -exec cksum {} + | sed 's/ /,/'
	} | LC_ALL=C sort
)

# seal DIR: record its files as they are. The last line shows that the manifest itself is whole.
seal() {
	need_writable "$1/$manifest"
	{ list_files "$1" && echo end; } >"$1/$manifest" || die "cannot write $1/$manifest; see above"
}

# damaged_files DIR: print those that have changed or gone since DIR was sealed.
damaged_files() {
	[[ $(tail -n 1 "$1/$manifest" 2>/dev/null) == end ]] || echo "./$manifest"
	[[ ! -f $1/$manifest ]] ||
		LC_ALL=C comm -23 --nocheck-order <(head -n -1 "$1/$manifest") <(list_files "$1") | cut -d' ' -f2-
}

is_whole() {
	[[ -d $1 && ! $(damaged_files "$1") ]]
}

# check_entry DIR: as is_whole, but tells the user of the damage, which the caller then repairs.
check_entry() {
	local files

	[[ -d $1 ]] || return
	files=$(damaged_files "$1")
	[[ $files ]] || return 0
	files=${files%%$'\n'*}
	[[ ! -e $1/$manifest ]] || say "the cache's $1/${files#./} is damaged or unfinished; rebuilding"
	return 1
}

# fill_entry DIR FUNCTION [ARG]...: run this in a subshell.
fill_entry() {
	local entry=$1

	lock "$entry.lock"
	! check_entry "$entry" || return 0
	# shellcheck disable=SC2064 # $entry is gone by then.
	trap "rm -rf ${entry@Q}.part" EXIT
	rm -rf "$entry.part"
	mkdir "$entry.part"
	cd "$entry.part" || exit
	"${@:2}" >&2
	seal "$entry.part"
	rm -rf "$entry"
	mv "$entry.part" "$entry"
}

# cached DIR FUNCTION [ARG]...: unless DIR is there and whole, call FUNCTION to fill the
# empty current directory, which becomes DIR only if FUNCTION gets to its end.
cached() {
	[[ ${checked[$1]-} ]] || is_whole "$1" || interruptible fill_entry "$@"
	checked[$1]=y
}

# cached_tree DIR FILE FUNCTION [ARG]...: as cached, for what takes the network or many minutes to
# make. So an entry from before there were manifests is kept and sealed, if it has FILE.
# With $lazy_checks, such an entry is taken as it is until check_trees.
cached_tree() {
	if [[ $lazy_checks && -s $1/$2 ]]; then
		unchecked_trees+="cached_tree ${*@Q};"
		return
	fi
	[[ -e $1/$manifest || ! -s $1/$2 ]] || (
		lock "$1.lock"
		[[ -e $1/$manifest ]] || seal "$1"
	)
	cached "$1" "${@:3}"
}

check_trees() {
	lazy_checks=
	eval "$unchecked_trees"
}

# prune DIR: for a directory that make keeps up to date, and that is sealed after each build. Make
# trusts any file that is new enough, so remove each that the manifest does not vouch for.
# Fails if DIR was not whole.
prune() {
	local code=0

	[[ -d $1 ]] || return
	check_entry "$1" || code=1
	need_writable "$1/$manifest"
	list_files "$1" | LC_ALL=C comm -23 --nocheck-order - "$1/$manifest" | cut -d' ' -f2- |
		(cd "$1" && xargs -rd '\n' rm -f)
	return "$code"
}
