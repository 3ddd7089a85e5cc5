# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # build.sh and find_kernel share these variables.
# Builds that ksan does not drive itself: a driver's own command, and a dkms.conf.

# Print a makefile that gives kbuild the variables that kbuild() passes as arguments. Every make
# reads it, however it is started, and only those that build an external module act on it.
overrides() {
	local setting

	# shellcheck disable=SC2016 # For make.
	{
		echo 'ifneq ($(M)$(SUBDIRS)$(KBUILD_EXTMOD),)'
		for setting in "${instrument[@]:-${toolchain[@]}}" CONFIG_DEBUG_INFO_BTF_MODULES=; do
			echo "override ${setting%%=*} = ${setting#*=}"
		done
		echo "override KCFLAGS += -g $prefix_maps"
		echo "KSAN_SYMVERS := ${symvers[*]}"
		cat "$top/scripts/lib/modpost.mk"
		echo "%.symvers: modpost-args += \$(file >>$kernel_cache/foreign.dirs,\$(abspath \$(@D)))"
		echo endif
		echo 'MAKEFILE_LIST :='
	}
}

# with_overrides COMMAND...: leaves in foreign.dirs where kbuild has linked modules.
with_overrides() {
	overrides >"$kernel_cache/foreign.mk"
	: >"$kernel_cache/foreign.dirs"
	# The paths are written into the wrapper, since a build may clear all but PATH.
	mkdir -p "$kernel_cache/bin"
	sed "s|@KDIR@|$kdir|; s|@MAKE@|$(command -v make)|" "$top/scripts/lib/make.in" |
		install /dev/stdin "$kernel_cache/bin/make"
	# These are the names by which Makefiles most often let the caller choose the kernel.
	# GCC records $PWD, and the kept sources are under the path with no symbolic link.
	env {KDIR,KERNELDIR,KERNEL_DIR,KERNEL_SRC,KSRC}="$kdir" KVER="$release" PWD="$(pwd -P)" \
		PATH="$kernel_cache/bin:$PATH" MAKEFILES="$kernel_cache/foreign.mk ${MAKEFILES-}" "$@" >&2
}

# check_instrumented WHAT FILE...: a build that drops MAKEFILES would give plain modules unnoticed.
check_instrumented() {
	local file unwatched=()

	[[ ! $plain ]] || return 0
	for file in "${@:2}"; do
		is_instrumented "$file" || unwatched+=("${file##*/}")
	done
	((${#unwatched[@]} < $# - 1)) ||
		die "$1: no module came out instrumented; the build must keep MAKEFILES in its environment," \
			"and leave some file without KCSAN_SANITIZE := n"
	((${#unwatched[@]} == 0)) || say "not watched, since they have no instrumented code: ${unwatched[*]}"
}

# build_by_command COMMAND...
build_by_command() {
	local dir file built all=()

	say "running $1 for $release"
	with_overrides "$@" ||
		die "$1 failed; see above. It must build against $kdir, which it finds in \$KDIR"
	while read -r dir; do
		built=()
		[[ -f $dir/modules.order ]] || continue
		while read -r file; do
			# A configure script links trial modules, and removes them again.
			[[ ! -f $file ]] || built+=("$file")
		done < <(modules_in "$dir")
		((${#built[@]} == 0)) || add_modules "$dir" "${built[@]}"
		all+=("${built[@]}")
	done < <(awk '!seen[$0]++' "$kernel_cache/foreign.dirs")
	((${#all[@]})) ||
		die "$1 built no module; if it found nothing to do, clean the driver's build and run it again"
	check_instrumented "$1" "${all[@]}"
}

# dkms_applies PATTERN: DKMS matches its patterns against the release, and an empty one always fits.
dkms_applies() {
	[[ ! $1 || $release =~ $1 ]]
}

# read_dkms_conf FILE: sets its variables. It is a script, which may use those of DKMS.
read_dkms_conf() {
	kernelver=$release kernel_source_dir=$kernel_cache/installed/build kernel_config=$kdir/.config arch=x86_64
	dkms_tree=$kernel_cache/dkms source_tree=$kernel_cache/dkms parallel_jobs=$(nproc)
	set +eu
	# shellcheck source=/dev/null
	. <(tr -d '\r' <"$1") >&2
	set -eu
	[[ ${PACKAGE_NAME-} && ${PACKAGE_VERSION-} ]] || die "$1: it must set PACKAGE_NAME and PACKAGE_VERSION"
	[[ $PACKAGE_NAME$PACKAGE_VERSION != */* && $PACKAGE_NAME != .* && $PACKAGE_VERSION != .* ]] ||
		die "$1: PACKAGE_NAME and PACKAGE_VERSION must be plain names"
	dkms_applies "${BUILD_EXCLUSIVE_KERNEL-}" || die "$1: its BUILD_EXCLUSIVE_KERNEL leaves out $release"
}

# Print the command that builds. The last MAKE whose MAKE_MATCH fits counts, else the first.
dkms_command() {
	local command=${MAKE[0]-} i

	for i in "${!MAKE[@]}"; do
		[[ ! ${MAKE_MATCH[i]-} ]] || ! dkms_applies "${MAKE_MATCH[i]}" || command=${MAKE[i]}
	done
	: "${command:=make -C $kernel_source_dir M=$PWD}"
	echo "${command/#make/make -j$parallel_jobs KERNELRELEASE=$release}"
}

# dkms_build DIR: builds in a fresh copy, as DKMS does. Prints that copy, then its modules.
dkms_build() (
	local build i file

	# DKMS gives a driver /lib/modules/RELEASE/build, and some look for source beside that.
	mkdir -p "$kernel_cache/installed"
	ln -sfn "$kdir" "$kernel_cache/installed/build"
	ln -sfn "$(header_tree)" "$kernel_cache/installed/source"
	unset MAKE
	cd "$1" || exit
	read_dkms_conf "$1/dkms.conf"
	build=$dkms_tree/$PACKAGE_NAME/$PACKAGE_VERSION/build
	kbuild_path "PACKAGE_NAME or PACKAGE_VERSION" "$build"
	rm -rf "${build%/*}"
	mkdir -p "$build"
	rsync -rltE --chmod=u+w "$1/" "$build/"
	ln -s "$1" "${build%/*}/source"
	cd "$build" || exit
	echo "$build"

	say "building $PACKAGE_NAME $PACKAGE_VERSION for $release"
	export kernelver kernel_source_dir kernel_config arch dkms_tree source_tree
	for i in "${!PATCH[@]}"; do
		! dkms_applies "${PATCH_MATCH[i]-}" || patch -p1 <"patches/${PATCH[i]}" >&2 ||
			die "$1: ${PATCH[i]} does not apply"
	done
	[[ ! ${PRE_BUILD-} ]] || with_overrides bash -c "./${PRE_BUILD//$'\n'/ }" ||
		die "$1: its PRE_BUILD failed; see above"
	with_overrides bash -c "$(dkms_command)" 2>&1 | progress || die "$1: the build failed; see above"

	[[ ${BUILT_MODULE_NAME[*]-} ]] || BUILT_MODULE_NAME=("$PACKAGE_NAME")
	for i in "${!BUILT_MODULE_NAME[@]}"; do
		file=$(realpath -m "./${BUILT_MODULE_LOCATION[i]-}/${BUILT_MODULE_NAME[i]}.ko")
		[[ -f $file ]] || die "$1: the build did not make ${file#"$build"/}, which dkms.conf names"
		echo "$file"
	done
)

# build_by_dkms DIR
build_by_dkms() {
	local printed built

	[[ -f $1/dkms.conf ]] || die "$1: no dkms.conf; give a directory such as /usr/src/NAME-VERSION"
	printed=$(dkms_build "$(realpath -- "$1")")
	mapfile -t built <<<"$printed"
	add_modules "${built[@]}"
	check_instrumented "$1" "${built[@]:1}"
}
