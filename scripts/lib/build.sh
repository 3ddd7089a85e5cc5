# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # find_kernel sets the kernel's variables.
# Building ksan.ko, its compiler plugin and instrumented modules, after find_kernel.

# shellcheck source=scripts/lib/toolchain.sh
. "${top:?}/scripts/lib/toolchain.sh"

instrument=()	# make's arguments for instrumented code
symvers=()	# the exports of everything built so far
runtime=()	# ksan.ko, and ksan-kunit.ko for a kernel with KUnit
modules=()	# the modules built so far

# Keep other builds for this kernel out until this shell exits.
begin_build() {
	find_toolchain
	need make:make rsync:rsync
	lock "$kernel_cache/lock"
	copy=$kernel_cache/ksan
	cp "$top/scripts/lib/modpost.mk" "$kernel_cache/"
	# DWARF then names kernel files as the kernel's own tree does.
	prefix_maps="-fdebug-prefix-map=$kdir=. -fdebug-prefix-map=$(header_tree)/="
	prefix_maps+=" -fdebug-prefix-map=$copy/="
}

# kbuild DIR MORE_MAPS ARGUMENT...
kbuild() {
	(
		cd "$1" || exit
		# BTF would need pahole, and the kernel loads a module without it.
		MAKEFILES=$kernel_cache/modpost.mk KSAN_SYMVERS=${symvers[*]} \
			make -C "$kdir" -j"$(nproc)" --no-print-directory M="$1" \
			CONFIG_DEBUG_INFO_BTF_MODULES= KCFLAGS="-g $prefix_maps $2 ${KCFLAGS-}" "${@:3}"
	) 2>&1 | progress
}

# ksan.ko is built in a copy, since one tree serves several kernels and may be read-only.
build_runtime() {
	local sources=(Kbuild kmod) kunit='' state

	runtime=("$copy/ksan.ko")
	# That is the newest part of KUnit that the suites use.
	if [[ -d $top/tests/kunit ]] && grep -qw kunit_vm_mmap "$kdir/Module.symvers"; then
		kunit=y
		sources+=(tests/kunit)
		runtime+=("$copy/tests/kunit/ksan-kunit.ko")
	fi
	(cd "$top" && rsync -qrcR --delete --exclude='*.mod.c' --include='*/' --include='*.[chS]' \
		--include='*.def' --include='*.mk' --include=Kbuild --include=Makefile --exclude='*' \
		"${sources[@]}" "$copy/")
	state=$({
		cd "$copy" || exit
		find "${sources[@]}" \( -name '*.[chS]' -o -name '*.def' -o -name '*.mk' -o -name Kbuild \) \
			! -name '*.mod.c' -printf '%p %T@\n' | sort
		stat -c %y "$kdir/Module.symvers" "$kdir/include/config/auto.conf"
		echo "$kunit ${KCFLAGS-}"
	} | digest)
	# kbuild takes a second or two to find that there is nothing to do.
	if [[ ! -e $copy/built-$state ]]; then
		say "building ksan.ko for $release"
		rm -f "$copy"/built-*
		kbuild "$copy" '' "${toolchain[@]}" KSAN_KUNIT=$kunit modules ||
			die "ksan.ko did not build; see above"
		touch "$copy/built-$state"
	fi
	symvers=("$copy/Module.symvers")
}

# Build the plugin, and have every later module instrumented; with $trace, for that too.
build_plugin() {
	local work plugin flags

	find_plugin_compiler
	need g++:g++
	work=$cache/plugin/work-$({
		echo "$top"
		"$cc" -v 2>&1 | tail -1
	} | digest)
	plugin=$(
		lock "$work.lock"
		if ! make -sqC "$top/userspace/instrument" O="$work" CC="$cc"; then
			say "building the compiler plugin"
			make -sC "$top/userspace/instrument" -j"$(nproc)" O="$work" CC="$cc" >&2 ||
				die "the compiler plugin did not build; see above"
		fi
		# kbuild rebuilds an object when its flags change, so the path follows the content.
		plugin=$cache/plugin/$(digest <"$work/ksan.so")
		cached "$plugin" cp "$work/ksan.so" .
		echo "$plugin/ksan.so"
	)
	flags=$(grep -v '^#' "$top/userspace/instrument/cflags" | paste -sd' ')
	# Standing in for KCSAN makes kbuild honour KCSAN_SANITIZE. 6.1 removes these words
	# one by one for *.mod.c, so a lone -include would take the kernel's own with it.
	flags+=" -fplugin=$plugin${trace:+ -fplugin-arg-ksan-trace}"
	instrument=("${plugin_toolchain[@]}" CONFIG_KCSAN=y
		"CFLAGS_KCSAN=$flags -include$copy/kmod/abi/instrument.h")
}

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
	[[ ! -f $root/$path/.ksan/origin ]] || return 0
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
	maps="-fdebug-prefix-map=$source/= -fdebug-prefix-map=$1=$path"
	maps+=" -fdebug-prefix-map=$trace/../../= -fdebug-prefix-map=$trace/events/../../../="
}

# sources_used DIR: those under DIR that kbuild has noted as its objects' own or included.
sources_used() {
	find "$1" -name '.*.o.cmd' -exec cat {} + | tr -s ' \t' '\n' |
		awk -v dir="$1/" 'index($0, dir) == 1 && /\.[ch]$/ && !/\/\.(\.|ksan)\// {
			print substr($0, length(dir) + 1) }' | sort -u
}

# keep_builds DIR FILE...: by build ID and with the sources in DIR, where ksan-symbolize looks,
# so that a report still resolves after the next build. The oldest go at 4 GiB of modules.
keep_builds() (
	local dir=$1 known_as=$1 file id kept

	shift
	[[ ! -f $dir/.ksan/origin ]] || known_as=$(cut -d" " -f1 "$dir/.ksan/origin")
	lock "$cache/kept/lock"
	for file; do
		id=$(readelf -n "$file" | sed -n 's/.*Build ID: //p')
		[[ $id ]] || continue
		kept=$cache/kept/.build-id/${id:0:2}/${id:2}.debug
		if [[ ! -e $kept ]]; then
			install -Dm644 "$file" "$kept.new"
			mv "$kept.new" "$kept"
		fi
		if [[ ! -e ${kept%.debug}.src ]]; then
			mkdir -p "$kept.part/$known_as"
			sources_used "$dir" |
				rsync -L --ignore-missing-args --files-from=- "$dir/" "$kept.part/$known_as/"
			mv "$kept.part" "${kept%.debug}.src"
		fi
		touch "$kept"
	done
	find "$cache/kept" -name '*.debug' -printf '%T@ %k %p\n' | sort -rn |
		awk '(kib += $2) > 4 * 2^20 { sub(/^[^ ]* [^ ]* /, ""); print; sub(/debug$/, "src"); print }' |
		xargs -d '\n' rm -rf
)

# build_modules DIR|DIR/NAME.ko
build_modules() {
	local dir=$1 target=modules includes='' maps='' file built=()

	if [[ $1 == *.ko && ! -d $1 ]]; then
		dir=$(dirname -- "$1")
		target=${1##*/}
	fi
	[[ -d $dir ]] || die "$dir: no such directory; for a part of the kernel, use --in-tree"
	dir=$(realpath -- "$dir")
	kbuild_path "it, or a copy, to a plainer one" "$dir"
	[[ -f $dir/Kbuild || -f $dir/Makefile ]] ||
		die "$dir: no Makefile or Kbuild; write one with a line such as 'obj-m := NAME.o'"
	[[ -w $dir ]] || die "$dir: not writable, and modules are built in place; use a copy"
	[[ ! -f $dir/.ksan/origin ]] || in_tree_flags "$dir"

	# kbuild does not know that modpost's result depends on these.
	for file in "${symvers[@]}"; do
		[[ ! $file -nt $dir/Module.symvers ]] || rm -f "$dir/Module.symvers"
	done
	say "building ${1#"$kernel_cache/in-tree/"} for $release"
	kbuild "$dir" "$maps" "${instrument[@]:-${toolchain[@]}}" ${includes:+"CFLAGS_MODULE=$includes"} \
		"$target" ||
		die "$1: the build failed; see above"

	if [[ $target == modules ]]; then
		mapfile -t built < <(sed -E 's/\.k?o$/.ko/' "$dir/modules.order")
	elif [[ -f $dir/$target ]]; then
		built=("$dir/$target")
	fi
	((${#built[@]})) ||
		die "$1: no module was built; the Makefile must list one in obj-m," \
			"and any CONFIG_ option that it tests must be m in this kernel"
	keep_builds "$dir" "${built[@]}"
	modules+=("${built[@]}")
	[[ " ${symvers[*]} " == *" $dir/Module.symvers "* ]] || symvers+=("$dir/Module.symvers")
}
