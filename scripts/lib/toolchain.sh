# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # build.sh shares these variables.
# Which compilers build for a kernel: its own, and a GCC for the plugin.

# The options in which Kconfig has noted what clang can do. None changes a layout.
clang_options='CC_IS_CLANG|CLANG_VERSION|CC_HAS_\w+|AS_IS_LLVM|LD_IS_LLD|LTO\w*|GCC_VERSION'

major_of() {
	"$1" -dumpversion | cut -d. -f1
}

# find_compiler FAMILY MAJOR [NAME]: set $cc, to that very version if it is installed.
find_compiler() {
	local name found=

	for name in "${@:3}" "$1-$2" "$1"; do
		command -v "$name" >/dev/null || continue
		cc=$name found=$(major_of "$name")
		[[ $found != "$2" ]] || return 0
	done
	[[ $found ]] || die "the kernel was built with $1 $2; $(how_to_install "$1-$2")"
	# The configuration may turn on what an older compiler lacks, or gets wrong.
	((found > $2)) ||
		die "the kernel was built with $1 $2, and $cc is version $found;" \
			"install $1-$2, or rebuild the kernel with $cc"
}

# Set $toolchain to make's arguments for code that is not instrumented.
find_toolchain() {
	local name

	if [[ $(config CC_IS_CLANG) ]]; then
		find_compiler clang $(($(config CLANG_VERSION) / 10000))
		toolchain=(CC="$cc")
		[[ ! $(config LD_IS_LLD) ]] || {
			need "ld.lld${cc#clang}:lld${cc#clang}" "llvm-ar${cc#clang}:llvm${cc#clang}"
			name=${cc#clang}
			toolchain+=(LLVM="${name:-1}")
		}
	else
		name=$(config CC_VERSION_TEXT)
		find_compiler gcc $(($(config GCC_VERSION) / 10000)) "${name%% *}"
		toolchain=(CC="$cc")
	fi
}

# Have kbuild and the headers take a kernel that clang built for one of GCC's. The
# two agree on the ABI, but for the options that are refused here.
stand_in_for_clang() {
	local overlay=$kernel_cache/gcc option version

	for option in CFI_CLANG CFI RANDSTRUCT KMSAN; do
		[[ ! $(config $option) ]] ||
			die "$kdir: clang built it with CONFIG_$option, which code from GCC and ksan's plugin" \
				"cannot match; rebuild it without, or use ksan-probe on --plain modules"
	done
	need gcc:gcc
	cc=gcc
	version=$(($("$cc" -E -P -xc - <<<'__GNUC__ * 10000 + __GNUC_MINOR__ * 100')))
	mkdir -p "$overlay/generated"
	{
		grep -vE "^#define CONFIG_($clang_options) " "$kdir/include/generated/autoconf.h"
		printf '#define CONFIG_%s\n' 'CC_IS_GCC 1' 'CLANG_VERSION 0' "GCC_VERSION $version"
	} >"$overlay/autoconf.h"
	# Copy the header only if it differs, because a new one rebuilds everything.
	rsync -c "$overlay/autoconf.h" "$overlay/generated/"
	mapfile -t plugin_toolchain < <(grep -oE "^CONFIG_($clang_options)=" "$kdir/include/config/auto.conf")
	plugin_toolchain+=(CC="$cc" CONFIG_CC_IS_GCC=y CONFIG_CLANG_VERSION=0 CONFIG_GCC_VERSION="$version"
		CONFIG_CC_VERSION_TEXT="$(LC_ALL=C "$cc" --version | sed -n 1p)"
		NOSTDINC_FLAGS="-nostdinc -I$overlay")
}

# Set $cc to the GCC that loads the plugin, and $plugin_toolchain to make's arguments for it.
find_plugin_compiler() {
	plugin_toolchain=("${toolchain[@]}")
	[[ ! $(config CC_IS_CLANG) ]] || stand_in_for_clang
	[[ -f $("$cc" -print-file-name=plugin)/include/gcc-plugin.h ]] ||
		die "$cc has no plugin headers; $(how_to_install "gcc-$(major_of "$cc")-plugin-dev")"
}
