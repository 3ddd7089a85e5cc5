# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # find_kernel sets the kernel's variables.
# Building ksan.ko, its compiler plugin and instrumented modules, after find_kernel.

# shellcheck source=scripts/lib/in-tree.sh
. "${top:?}/scripts/lib/in-tree.sh"
# shellcheck source=scripts/lib/kept.sh
. "$top/scripts/lib/kept.sh"
# shellcheck source=scripts/lib/toolchain.sh
. "$top/scripts/lib/toolchain.sh"

instrument=()	# make's arguments for instrumented code
symvers=()	# the exports of everything built so far
runtime=()	# ksan.ko, and ksan-kunit.ko for the test kernels
modules=()	# the modules built so far
variables=()	# the user's NAME=VALUE for make

# Keep other builds for this kernel out until this shell exits.
begin_build() {
	find_toolchain
	need make:make rsync:rsync modinfo:kmod readelf:binutils
	lock "$kernel_cache/lock"
	copy=$kernel_cache/ksan
	cp "$top/scripts/lib/modpost.mk" "$kernel_cache/"
	# DWARF then names kernel files as the kernel's own tree does, after $kernel_prefix. Newer
	# kernels compile in the module's directory, where a relative name would be the module's.
	if grep -qw srcroot "$(header_tree)/Makefile"; then
		kernel_prefix=$(header_tree)/
		prefix_maps="-fdebug-prefix-map=$copy=$(header_tree)"
	else
		kernel_prefix=
		prefix_maps="-fdebug-prefix-map=$kdir=. -fdebug-prefix-map=$(header_tree)/="
		prefix_maps+=" -fdebug-prefix-map=$copy/="
	fi
}

# kbuild DIR MORE_MAPS ARGUMENT...: a KCFLAGS among the arguments adds to ksan's own.
kbuild() {
	local flags=${KCFLAGS-} argument arguments=()

	for argument in "${@:3}"; do
		case $argument in
		KCFLAGS=*) flags+=" ${argument#*=}" ;;
		*) arguments+=("$argument") ;;
		esac
	done
	(
		cd "$1" || exit
		# BTF would need pahole, and the kernel loads a module without it.
		MAKEFILES=$kernel_cache/modpost.mk KSAN_SYMVERS=${symvers[*]} \
			make -C "$kdir" -j"$(nproc)" --no-print-directory M="$1" \
			CONFIG_DEBUG_INFO_BTF_MODULES= KCFLAGS="-g $prefix_maps $2 $flags" "${arguments[@]}"
	) 2>&1 | progress
}

# prune_kbuild DIR: as prune. After damage modpost must run again, since kbuild takes
# Module.symvers to stand for the *.mod.c files too.
prune_kbuild() {
	! prune "$1" || return 0
	[[ ! -d $1 ]] || find "$1" -name Module.symvers -delete
	return 1
}

# ksan.ko is built in a copy, since one tree serves several kernels and may be read-only.
build_runtime() {
	local sources=(Kbuild kmod) kunit='' state

	runtime=("$copy/ksan.ko")
	if [[ -d $top/tests/kunit && $kdir == "$cache"/kernel/@(test|stress)-* ]]; then
		kunit=y
		sources+=(tests/kunit)
		runtime+=("$copy/tests/kunit/ksan-kunit.ko")
	fi
	prune_kbuild "$copy" || rm -f "$copy"/built-*
	(cd "$top" && rsync -qrcR --delete --exclude='*.mod.c' --include='*/' --include='*.[chS]' \
		--include='*.def' --include='*.mk' --include='*.sh' --include=Kbuild --include=Makefile \
		--exclude='*' "${sources[@]}" "$copy/")
	state=$({
		cd "$copy" || exit
		find "${sources[@]}" \( -name '*.[chS]' -o -name '*.def' -o -name '*.mk' -o -name '*.sh' \
			-o -name Kbuild \) ! -name '*.mod.c' -printf '%p %T@\n' | sort
		stat -c %y "$kdir/Module.symvers" "$kdir/include/config/auto.conf"
		echo "$kunit ${KCFLAGS-}"
	} | digest)
	# kbuild takes a second or two to find that there is nothing to do.
	if [[ ! -e $copy/built-$state ]]; then
		check_trees
		say "building ksan.ko for $release"
		rm -f "$copy"/built-*
		kbuild "$copy" '' "${toolchain[@]}" KSAN_KUNIT=$kunit modules ||
			die "ksan.ko did not build; see above"
		touch "$copy/built-$state"
		seal "$copy"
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
		if ! prune "$work" || ! make -sqC "$top/userspace/instrument" O="$work" CC="$cc"; then
			say "building the compiler plugin"
			make -sC "$top/userspace/instrument" -j"$(nproc)" O="$work" CC="$cc" >&2 ||
				die "the compiler plugin did not build; see above"
			seal "$work"
		fi
		# kbuild rebuilds an object when its flags change, so the path follows the content.
		plugin=$cache/plugin/$(digest <"$work/ksan.so")
		cached "$plugin" cp "$work/ksan.so" .
		echo "$plugin/ksan.so"
	)
	flags=$(grep -v '^#' "$top/userspace/instrument/cflags" | paste -sd' ')
	flags+=" -DKSAN_INSTRUMENTED $(sh "$top/kmod/abi/features.sh" "$(header_tree)")"
	flags+="-fplugin=$plugin${trace:+ -fplugin-arg-ksan-trace}"
	# Standing in for KCSAN makes kbuild honour KCSAN_SANITIZE. Only as part of CC is the
	# header sure to come before a driver's own -include, which may bring in kernel headers.
	instrument=("${plugin_toolchain[@]}" "CC=$cc -include$copy/kmod/abi/instrument.h"
		CONFIG_KCSAN=y "CFLAGS_KCSAN=$flags")
}

# modules_in DIR: those that kbuild has linked there. A relative name starts from DIR in newer
# kernels, and from the kernel's own directory in older ones.
modules_in() {
	local name

	sed -E 's/\.k?o$/.ko/' "$1/modules.order" | while read -r name; do
		if [[ $name == /* ]]; then
			echo "$name"
		elif [[ $name != ../* && -f $1/$name ]]; then
			echo "$1/$name"
		else
			realpath -m -- "$kdir/$name"
		fi
	done
}

# check_release FILE: refuse a module that the kernel would not load.
check_release() {
	local built_for

	built_for=$(modinfo -F vermagic "$1" 2>/dev/null) || :
	[[ $built_for ]] || die "$1: not a kernel module"
	[[ ${built_for%% *} == "$release" ]] ||
		die "$1: built for ${built_for%% *}, and the kernel is $release; choose the kernel with -k," \
			"or build against $kdir"
}

is_instrumented() {
	[[ ,$(modinfo -F depends "$1"), == *,ksan,* ]]
}

# add_modules DIR FILE...: note these modules, which were built in DIR.
add_modules() {
	local file

	for file in "${@:2}"; do
		check_release "$file"
	done
	keep_builds "$@"
	modules+=("${@:2}")
	[[ ! -f $1/Module.symvers || " ${symvers[*]} " == *" $1/Module.symvers "* ]] ||
		symvers+=("$1/Module.symvers")
}

# other_ways DIR: how to build a driver that kbuild alone cannot.
other_ways() {
	if [[ -f $1/dkms.conf ]]; then
		echo "it has a dkms.conf, so try: ksan-build --dkms $1"
	elif [[ -f $1/configure ]]; then
		echo "it has a configure script, so run that for $kdir, and then there: ksan-build -- make"
	else
		return 1
	fi
}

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
	has_makefile "$dir" ||
		die "$dir: no Makefile or Kbuild;" \
			"$(other_ways "$dir" || echo "write one with a line such as 'obj-m := NAME.o'")"
	[[ -w $dir ]] ||
		die "$dir: not writable, and modules are built in place; $(other_ways "$dir" || echo use a copy)"
	if [[ -f $dir/.ksan/origin ]]; then
		in_tree_flags "$dir"
		[[ $target != modules ]] || say_built_in "$dir"
	fi

	# kbuild does not know that modpost's result depends on these.
	for file in "${symvers[@]}"; do
		[[ ! $file -nt $dir/Module.symvers ]] || rm -f "$dir/Module.symvers"
	done
	say "building ${1#"$kernel_cache/in-tree/"} for $release"
	kbuild "$dir" "$maps" "${variables[@]}" "${instrument[@]:-${toolchain[@]}}" \
		${includes:+"CFLAGS_MODULE=$includes"} "$target" ||
		die "$1: the build failed; $(other_ways "$dir" || echo see above)"

	if [[ $target == modules ]]; then
		mapfile -t built < <(modules_in "$dir")
	elif [[ -f $dir/$target ]]; then
		built=("$dir/$target")
	fi
	((${#built[@]})) ||
		die "$1: no module was built; $(other_ways "$dir" || echo "the Makefile must list one in" \
			"obj-m, and any CONFIG_ option that it tests must be m in this kernel or given as NAME=m")"
	add_modules "$dir" "${built[@]}"
}

has_makefile() {
	[[ -f $1/Kbuild || -f $1/Makefile ]]
}
