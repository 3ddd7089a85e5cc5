# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # The scripts that source this share its variables.
# From the name that -k gives to a kernel's files, fetched or built on first use.

# shellcheck source=scripts/lib/debian.sh
. "${top:?}/scripts/lib/debian.sh"

running_kernel=/lib/modules/$(uname -r)/build

is_whole_line() {
	[[ -f $1 ]] && read -r _ <"$1"
}

# The kernel of a VM when -k names none: 6.12 if apt offers that, else the newest that it
# offers, else the running one. The choice is kept, so that a later run needs no network.
default_vm_kernel() {
	local choice=$cache/kernel/default series

	if [[ -d $cache/kernel/6.12 ]]; then
		echo 6.12
		return
	fi
	if ! is_whole_line "$choice"; then
		series=$(offered_series)
		if [[ $series ]]; then
			need_writable "$choice"
			{ grep -xF 6.12 <<<"$series" || tail -n 1 <<<"$series"; } >"$choice"
		fi
	fi
	if is_whole_line "$choice"; then
		cat "$choice"
	elif [[ -d $running_kernel ]]; then
		echo "$running_kernel"
	else
		die "no kernel: $running_kernel is missing, and apt offers none of Debian's; install the" \
			"running kernel's headers, or give -k a kernel build directory"
	fi
}

# The running kernel where its headers are installed, else the VM's default.
default_kernel() {
	if [[ -d $running_kernel ]]; then
		echo "$running_kernel"
	else
		default_vm_kernel
	fi
}

# debian_kernel SERIES|RELEASE|latest [FLAVOUR]: set $kdir.
debian_kernel() {
	local series=$1

	[[ $1 != latest ]] || series=$(offered_series "${@:2}" | tail -n 1)
	[[ $series ]] || not_offered "$1${2:+-$2}" "${@:2}"
	kdir=$cache/kernel/$series${2:+-$2}
	cached_tree "$kdir" build/Module.symvers unpack_kernel "$series" "${@:2}"
	kdir+=/build
}

# find_kernel NAME: set $kdir, $release, and $kernel_cache for what is built for it.
find_kernel() {
	local file

	kbuild_path "the cache with KSAN_CACHE" "${cache:?}"
	# A user's own build directory may well be named bench or 7.3.
	[[ $1 == @(/*|test|6.1?(2)?(-rt)|6.12-cloud) || ! -f $1/include/config/auto.conf ]] || set -- "./$1"
	case $1 in
	@(+([0-9]).+([0-9])|latest)) debian_kernel "$1" ;;
	@(+([0-9]).+([0-9])|latest)-@(rt|cloud)) debian_kernel "${1%-*}" "${1#*-}" ;;
	+([0-9]).+([0-9]).+([^/])-amd64) debian_kernel "$1" ;;
	test) own_kernel test guest test ;;
	bench) own_kernel bench guest bench ;;
	kcsan) own_kernel kcsan guest bench kcsan ;;
	stress) own_kernel stress guest bench test stress ;;
	clang) own_kernel clang guest clang ;;
	*)
		[[ -d $1 ]] ||
			die "$1: no such kernel; give a series such as 6.12 or 6.12-rt, latest, test or a" \
				"kernel build directory"
		kdir=$1
		;;
	esac
	kdir=$(realpath -- "$kdir")
	kbuild_path "the kernel" "$kdir"
	for file in Makefile include/config/auto.conf include/generated/utsrelease.h Module.symvers; do
		[[ -f $kdir/$file ]] ||
			die "$kdir: not a kernel build directory, as it has no $file;" \
				"give a built kernel tree or /lib/modules/RELEASE/build"
	done
	release=$(cut -d'"' -f2 "$kdir/include/generated/utsrelease.h")
	kernel_cache=$cache/build/$release-$(digest <<<"$kdir")
}

# own_kernel NAME FRAGMENT...: set $kdir to a build of 6.12 with these tests/kernel/*.config.
own_kernel() {
	local name=$1 fragment fragments=()

	for fragment in "${@:2}"; do
		fragments+=("$top/tests/kernel/$fragment.config")
	done
	find_kernel 6.12
	kdir=$cache/kernel/$name-$({
		echo "$release"
		grep -hE '^(# )?CONFIG_' "${fragments[@]}"
	} | digest)
	cached_tree "$kdir" arch/x86/boot/bzImage build_own_kernel "$name" "${fragments[@]}"
}

# The source is checked, and fetched, only for a kernel that must be built.
build_own_kernel() {
	find_source "$cache/kernel/6.12/build"
	build_kernel "$@"
}

# config OPTION: the value of CONFIG_OPTION, or nothing.
config() {
	sed -n "s/^CONFIG_$1=//p" "$kdir/include/config/auto.conf" | tr -d '"'
}

# Refuse a kernel that ksan does not support. With $plain, ksan's own needs do not apply.
check_kernel() {
	local option

	[[ $(config X86_64) ]] ||
		die "$kdir: not an x86-64 kernel, the only kind that ksan supports;" \
			"build the same code for x86-64, and give that tree with -k"
	[[ ! $plain ]] || return 0
	[[ -z $(config KCSAN) ]] ||
		die "$kdir: has CONFIG_KCSAN, whose hooks have the names of ksan's; use a kernel without it"
	for option in MODULES MODULE_UNLOAD SMP DEBUG_FS TRACEPOINTS; do
		[[ $(config $option) ]] ||
			die "$kdir: ksan needs CONFIG_$option; enable it and rebuild the kernel"
	done
}

# The directory with the kernel's top Makefile and its headers.
header_tree() {
	local common=${kdir%-amd64}

	# Debian's flavours share their headers, but for the RT one of older releases.
	common=${common%-@(cloud|rt)}-common
	[[ $kdir != *-rt-amd64 || ! -d $common-rt ]] || common+=-rt
	if [[ -d $kdir/source ]]; then
		realpath "$kdir/source"
	elif [[ -d $common ]]; then
		echo "$common"
	else
		echo "$kdir"
	fi
}

# tree_version TREE: such as 6.12.48.
tree_version() {
	sed -nE '1,6s/^(VERSION|PATCHLEVEL|SUBLEVEL) = //p' "$1/Makefile" | paste -sd.
}

# package_version KDIR: the version of the Debian package, or nothing for another kernel.
package_version() {
	grep -soP ' Debian \K[^ ]+' "$1/include/generated/utsversion.h" || :
}

# Whether find_source can give the source of $kdir.
has_source() {
	[[ -f $(header_tree)/init/main.c || $(package_version "$kdir") ]]
}

# The directory that has a distribution's lib/modules, and its boot if there is one. The
# headers are in usr/src or, as on Arch, beside the modules.
distribution_root() {
	sed -E 's#(/usr/src/(kernels/)?[^/]+|(/usr)?/lib/modules/[^/]+/build)$##; s#$#/#' <<<"$kdir"
}

# built_in_under PATH: the names of the drivers there that are built into the kernel.
built_in_under() {
	grep -shoP "^kernel/\Q$1\E/(.*/)?\K[^/]+(?=\.ko\$)" "$kdir/modules.builtin" \
		"$(distribution_root)lib/modules/$release/modules.builtin" | sort -u | paste -sd' ' || :
}

# find_source KDIR: set $source to the whole source of that kernel.
find_source() {
	local kdir version series

	kdir=$(realpath "$1")
	source=$(header_tree)
	[[ ! -f $source/init/main.c ]] || return 0
	version=$(package_version "$kdir")
	[[ $version ]] ||
		die "$kdir: has no source, and is not Debian's kernel; give -k a tree with its source"
	series=$(cut -d. -f1,2 <<<"$version")
	source=$cache/source/$version
	cached_tree "$source" init/main.c unpack_source "$series" "$version"
	[[ $(tree_version "$source") == "${version%%-*}" ]] ||
		say "warning: the kernel is $version, but Debian now offers only the source of" \
			"$(tree_version "$source"); remove $cache to get a matching pair"
}

# build_kernel NAME FRAGMENT...: a later fragment overrides an earlier one.
build_kernel() {
	local missed
	local make=(make -C "$source" O="$PWD" --no-print-directory
		KCFLAGS="-fdebug-prefix-map=$source/= -fdebug-prefix-map=$PWD=.")

	need make:make gcc:gcc flex:flex bison:bison bc:bc
	if grep -qx CONFIG_CC_IS_CLANG=y "${@:2}"; then
		need clang:clang ld.lld:lld llvm-ar:llvm
		make+=(LLVM=1)
	fi
	say "building the $1 kernel, once; this takes 5 to 10 minutes on two cores"
	"${make[@]}" -s tinyconfig >/dev/null
	cat "${@:2}" | grep -E '^(# )?CONFIG_' | tac |
		awk '{ name = $1 == "#" ? $2 : $1; sub(/=.*/, "", name) } !seen[name]++' >wanted.config
	"$source/scripts/kconfig/merge_config.sh" -m .config wanted.config >/dev/null
	"${make[@]}" -s olddefconfig
	if missed=$(grep ^CONFIG_ wanted.config | grep -vxFf .config); then
		die "the $1 kernel: these options did not take; add what they depend on:"$'\n'"$missed"
	fi
	"${make[@]}" -j"$(nproc)" bzImage modules 2>&1 | progress
}

install_modules() {
	mkdir -p "lib/modules/$release"
	make -sC "$kdir" INSTALL_MOD_PATH="$PWD" modules_install
}

# Set $image to the kernel that QEMU boots, and $module_root to the directory
# that has its modules under lib/modules.
find_image() {
	image=$kdir/arch/x86/boot/bzImage
	if [[ -f $image ]]; then
		module_root=$kernel_cache/modules-$(stat -c '%Y %s' "$image" "$kdir/modules.order" | digest)
		cached "$module_root" install_modules
		return
	fi
	module_root=$(distribution_root)
	for image in "$module_root"{boot/vmlinuz-"$release",lib/modules/"$release"/vmlinuz}; do
		[[ ! -r $image ]] || return 0
		[[ ! -e $image ]] || die "$image: not readable; run: sudo chmod a+r $image"
	done
	die "$kdir: no kernel to boot, in arch/x86/boot/bzImage or ${module_root}boot/vmlinuz-$release;" \
		"build or install it"
}

# Where unpack_debug's result is kept.
debug_cache() {
	echo "$cache/debug/$release-$(package_version "$kdir")"
}

fetch_debug_files() {
	local version

	version=$(package_version "$kdir")
	[[ $version ]] || die "$kdir: not Debian's kernel, so it has no debug package; use --vmlinux"
	cached_tree "$(debug_cache)" vmlinux unpack_debug "$release" "$version"
}

# unpack_debug_module PATH: from the debug package, if it was fetched. PATH is as in modules.dep.
unpack_debug_module() {
	local path=${1%.ko*}.ko dir

	dir=$(debug_cache)
	[[ ! -f $dir/package.deb ]] ||
		cached "$dir/modules/${path%.ko}" unpack_module_dwarf "$dir/package.deb" "$release" "$path"
}

# Print the kernel's vmlinux if it is at hand. The one among Debian's headers
# holds only BTF, so it does not count.
known_vmlinux() {
	local file files=("$(debug_cache)/vmlinux" "/usr/lib/debug/boot/vmlinux-$release")

	[[ ! -f $kdir/System.map ]] || files=("$kdir/vmlinux")
	for file in "${files[@]}"; do
		if [[ -f $file ]]; then
			echo "$file"
			return
		fi
	done
}
