# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Shared by the tests of the compiler plugin's output, which need no VM. Each test
# takes the kernels to build for as its arguments, and works in $scratch.

# shellcheck source=tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# shellcheck disable=SC2034 # For the tests.
kernels=("${@:-6.12}")

cd "$scratch" || exit

# build KERNEL MODULE VARIANT [OPTION]...: builds tests/plugin/MODULE, with no
# warning, and leaves ./VARIANT.o.
build() {
	local dir=build-$3

	rm -rf "$dir" "$3.o"
	cp -r "$top/tests/plugin/$2" "$dir"
	ksan-build -k "$1" "${@:4}" "$dir" 2>&1 | tee build.log
	lacks build.log 'warning|WARNING|objtool'
	cp "$dir/$2.o" "$3.o"
}

# disassemble OBJECT SYMBOL: the symbol's code with its relocations, if there is such a symbol.
# objdump --disassemble=SYMBOL would also print the relocations of the code before it.
disassemble() {
	objdump -dr --no-show-raw-insn "$1" | awk -v label="<$2>:" '$2 == label, /^$/'
}

# until_return: copies code up to its first return, which is the path that GCC predicts.
until_return() {
	awk '!returned { print } /\tret|__x86_return_thunk/ { returned = 1 }'
}
