# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # The variables are ksan-run's and build.sh's.
# From ksan-run's -m and --in-tree to the modules that it loads.

# built_files PATH: the modules that -m PATH names, if they have no source beside them.
built_files() {
	local file

	if [[ -d $1 ]]; then
		has_makefile "$1" || other_ways "$1" >/dev/null || for file in "$1"/*.ko; do
			[[ $file == */ksan?(-kunit).ko ]] || echo "$file"
		done
	elif [[ $1 == *.ko && -f $1 ]] && ! has_makefile "$(dirname -- "$1")"; then
		echo "$1"
	fi
}

# build_watched DIR|DIR/NAME.ko: the plugin is built only once something needs it.
build_watched() {
	check_trees
	[[ $plain || ${#instrument[@]} != 0 ]] || build_plugin
	build_modules "$1"
}

# take_modules PATH: build what -m PATH names, or else take the modules there as they are.
take_modules() {
	local files file

	mapfile -t files < <(built_files "$1")
	((${#files[@]})) || build_watched "$1"
	for file in "${files[@]}"; do
		file=$(realpath -- "$file")
		check_release "$file"
		if is_instrumented "$file"; then
			[[ ! $plain ]] || die "$file: it needs ksan, which --plain leaves out"
		elif [[ ! $plain ]]; then
			say "${file##*/} is loaded as it is, and not watched, since ksan-build did not instrument it"
		fi
		modules+=("$file")
	done
}

# Build the modules and copy them to $run, where a later build cannot change them.
build_everything() (
	begin_build
	[[ $plain ]] || build_runtime
	while (($#)); do
		if [[ $1 == --in-tree ]]; then
			check_trees
			prune_kbuild "$kernel_cache/in-tree" || :
			copy_in_tree "$2" "$kernel_cache/in-tree"
			build_watched "$kernel_cache/in-tree/$2"
			seal "$kernel_cache/in-tree"
		else
			take_modules "$2"
		fi
		shift 2
	done
	[[ $plain ]] || cp "${runtime[@]}" "$run/modules/"
	for module in "${modules[@]}"; do
		[[ ! -e $run/modules/${module##*/} ]] ||
			die "$module: a second module named ${module##*/}; give only one of them"
		cp "$module" "$run/modules/"
		echo "${module##*/}"
	done >"$run/built"
)
