# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # build.sh and find_kernel share these variables.
# Copies of the kernel's own drivers, which build as external modules.

# copy_in_tree PATH ROOT: copy the kernel's PATH, or its directory if it is a
# .ko, to the same place under ROOT. Files that are already there stay.
copy_in_tree() {
	local path=$1 root=$2

	find_source "$kdir"
	[[ $path != *.ko ]] || path=$(dirname -- "$path")
	path=$(realpath -ms --relative-to="$source" -- "$source/$path")
	[[ $path != .* && (-f $source/$path/Makefile || -f $source/$path/Kbuild) ]] ||
		die "$1: not in the source of $release; give a directory such as fs/fat," \
			"or a module such as drivers/input/evdev.ko"
	# A user may have removed files on purpose. The cache's copy only loses them by damage.
	[[ ! -f $root/$path/.ksan/origin || $root == "$kernel_cache/in-tree" ]] || return 0
	kbuild_path "to another directory" "$(realpath -m "$root/$path")"
	mkdir -p "$root/$path"
	rsync -r --links --ignore-existing "$source/$path/" "$root/$path"

	# Trace headers include the module's own by a path up from include/trace.
	# From these directories, such a path leads back to the copy.
	mkdir -p "$root/$path/.ksan/include/trace/events"
	ln -sfnr "$root/${path%%/*}" "$root/$path/.ksan/${path%%/*}"
	echo "$path $(tree_version "$source")" >"$root/$path/.ksan/origin"
}

# in_tree_flags DIR: set $includes and $maps for a copy made by copy_in_tree.
in_tree_flags() {
	local path version trace=$1/.ksan/include/trace

	read -r path version <"$1/.ksan/origin"
	[[ $release == "${version%.*}".* ]] ||
		die "$1: a copy from Linux $version, and the kernel is $release;" \
			"choose the kernel with -k, or make a new copy elsewhere"
	[[ $version == "$(tree_version "$(header_tree)")" ]] ||
		say "warning: $1 is a copy from Linux $version, and the kernel is $release"
	find_source "$kdir"
	includes="-I$trace/events -I$trace -I$source/$path"
	maps="-fdebug-prefix-map=$source/=$kernel_prefix -fdebug-prefix-map=$1=$kernel_prefix$path"
	maps+=" -fdebug-prefix-map=$trace/../../=$kernel_prefix"
	maps+=" -fdebug-prefix-map=$trace/events/../../../=$kernel_prefix"
}

# say_built_in DIR: name the drivers of an in-tree copy that no module can stand in for.
say_built_in() {
	local path names

	read -r path _ <"$1/.ksan/origin"
	names=$(built_in_under "$path")
	[[ ! $names ]] ||
		say "not watched, since $release has them built in: $names; ksan-probe can watch $path/*"
}
