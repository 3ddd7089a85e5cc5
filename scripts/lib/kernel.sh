# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # The scripts that source this share its variables.
# From the name that -k gives to a kernel's files, fetched or built on first use.

# shellcheck source=scripts/lib/debian.sh
. "${top:?}/scripts/lib/debian.sh"

# The running kernel where its headers are installed, else the VM's default.
default_kernel() {
	local running

	running=/lib/modules/$(uname -r)/build
	if [[ -d $running ]]; then
		echo "$running"
	else
		echo 6.12
	fi
}

# find_kernel NAME: set $kdir, $release, and $kernel_cache for what is built for it.
find_kernel() {
	local file

	kbuild_path "the cache with KSAN_CACHE" "${cache:?}"
	# These are likely names for a user's own build directory.
	[[ $1 != @(bench|kcsan|stress|clang) || ! -f $1/include/config/auto.conf ]] || set -- "./$1"
	case $1 in
	6.1 | 6.12 | 6.1-rt | 6.12-rt | 6.12-cloud)
		cached "$cache/kernel/$1" unpack_kernel "$1"
		kdir=$cache/kernel/$1/build
		;;
	test) own_kernel test guest test ;;
	bench) own_kernel bench guest bench ;;
	kcsan) own_kernel kcsan guest bench kcsan ;;
	stress) own_kernel stress guest bench test stress ;;
	clang) own_kernel clang guest clang ;;
	*)
		[[ -d $1 ]] ||
			die "$1: no such kernel; give 6.12, 6.12-rt, 6.12-cloud, 6.1, 6.1-rt, test or a" \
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
	if [[ ! -d $kdir ]]; then
		find_source "$cache/kernel/6.12/build"
		cached "$kdir" build_kernel "$name" "${fragments[@]}"
	fi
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

	common=${common%-cloud}
	if [[ $common == *-rt ]]; then
		common=${common%-rt}-common-rt
	else
		common+=-common
	fi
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
	sed -nE 's/.* Debian ([^ ]+) .*/\1/p' "$1/include/generated/utsversion.h"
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
	cached "$source" unpack_source "$series" "$version"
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
	else
		module_root=${kdir%/usr/src/*}/
		image=${module_root}boot/vmlinuz-$release
		[[ -r $image ]] ||
			die "$kdir: no kernel to boot, in arch/x86/boot/bzImage or $image; build or install it"
	fi
}

# Where unpack_debug's result is kept.
debug_cache() {
	echo "$cache/debug/$release-$(package_version "$kdir")"
}

fetch_debug_files() {
	local version

	version=$(package_version "$kdir")
	[[ $version ]] || die "$kdir: not Debian's kernel, so it has no debug package; use --vmlinux"
	cached "$(debug_cache)" unpack_debug "$release" "$version"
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
