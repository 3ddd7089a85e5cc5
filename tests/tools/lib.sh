# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Shared by the tests of the scripts, which run in $scratch.

# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

cd "$scratch" || exit
mkdir racy
cp "$top"/tests/tools/racy/{Makefile,racy.c} racy/

# Guest commands for the module in ./racy, and the frame that its race shows.
# shellcheck disable=SC2034
{
	race='echo race >/sys/module/racy/parameters/do'
	racy_frame="racy_count.*racy\\.c:$(grep -n 'racy_counter++' racy/racy.c | cut -d: -f1)"
}

# module DIR NAME CODE: a module with no more in it than CODE.
module() {
	mkdir -p "$1"
	echo "obj-m += $2.o" >>"$1/Makefile"
	printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n%s\n' "$3" >"$1/$2.c"
}

# fake_kernel DIR [OPTION=VALUE]...: only what is looked at before a build. No VALUE unsets it.
fake_kernel() {
	mkdir -p "$1"/include/{config,generated}
	touch "$1"/{Makefile,Module.symvers}
	echo '#define UTS_RELEASE "6.12.0"' >"$1/include/generated/utsrelease.h"
	printf 'CONFIG_%s\n' "${@:2}" {X86_64,SMP,MODULES,MODULE_UNLOAD,DEBUG_FS,TRACEPOINTS}=y \
		GCC_VERSION=120200 | awk -F= '!seen[$1]++ && $2 != ""' >"$1/include/config/auto.conf"
}

watched() {
	nm -u "$1" >symbols
	has symbols ksan_
}

unwatched() {
	nm -u "$1" >symbols
	lacks symbols ksan_
}

# build_refused PATTERN ARGUMENT...
build_refused() {
	gives 1 ksan-build -k 6.12 "${@:2}"
	has err "^ksan-build: .*$1"
}
