# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
#
# Builds a small kernel and module from fixtures/, and writes raw reports on them.
# The caller sets $fixtures and $work.

readonly RELEASE=0.0.0-fixture
readonly LINKED_TEXT=0xffffffff81000000
readonly CORE_BASE=0xffffffffc0a00000
readonly INIT_BASE=0xffffffffc0b00000

# The kernel's names for GCC's attributes.
readonly ATTRIBUTES=(
	'-D__always_inline=inline __attribute__((__always_inline__))'
	'-Dnoinline=__attribute__((__noinline__))'
	'-D__cold=__attribute__((__cold__))'
	'-D__used=__attribute__((__used__))'
	'-D__section(name)=__attribute__((__section__(name)))'
	'-D__aligned(bytes)=__attribute__((__aligned__(bytes)))'
)

compile() {
	gcc -O2 -g -fno-pic -mcmodel=kernel -fno-stack-protector -fno-optimize-sibling-calls \
		-fno-asynchronous-unwind-tables -fno-ipa-icf "${ATTRIBUTES[@]}" -c "$@"
}

# build_kernel DIR SOURCE [CFLAG]...: DIR/vmlinux, compiled in DIR as with make O=DIR.
build_kernel() (
	mkdir -p "$1" && cd "$1" || exit
	compile -I"$2/include" "${@:3}" "$2/arch/x86/entry/entry.S" "$2/fs/open.c" "$2/mm/slab.c" &&
		link_unresolved -Ttext=$LINKED_TEXT --build-id -o vmlinux entry.o open.o slab.o
)

# Each in_*() gets an address of its own, by which the disassembly names the call.
link_unresolved() {
	local name address=0xffffffffa0000000 symbols=()

	for name in accessor fs_helper mm_helper clone text aligned init exit cold assembly; do
		address=$(printf 0x%x $((address + 16)))
		symbols+=(--defsym "in_$name=$address")
	done
	ld -e 0 "${symbols[@]}" "$@"
}

# build_module DIR SOURCE [CFLAG]...: DIR/my-driver.ko, and DIR/loaded, in which the
# linker has put the sections where the kernel would.
build_module() (
	local core

	mkdir -p "$1" && cd "$1" || exit
	compile -I"$fixtures/linux/include" "${@:3}" "$2" -o driver.o &&
		ld -r --build-id -o my-driver.ko driver.o || exit
	core=$(objdump -h my-driver.ko | awk '$2 ~ /\.text/ && $2 != ".init.text" { print "*(" $2 ")" }')
	echo "SECTIONS { .core $CORE_BASE : { $core } .init $INIT_BASE : { *(.init.text) }
		counter = .; /DISCARD/ : { *(.note*) } }" >loaded.lds
	link_unresolved -T loaded.lds -o loaded my-driver.ko
)

build_id() {
	readelf -n "$1" | awk '/Build ID/ { print $3 }'
}

# return_address ELF CALLEE
return_address() {
	objdump -d --no-show-raw-insn "$1" |
		awk -v callee="<$2>" 'found { sub(":", ""); print "0x" $1; exit } $NF == callee { found = 1 }'
}

# line_of FILE TEXT: the line of the statement that starts with TEXT.
line_of() {
	awk -v text="$2" '/^\t/ { gsub(/\t+/, " ") } index($0, " " text) == 1 { print NR; exit }' \
		"$fixtures/$1"
}

# The functions below describe the run in $kernel, $module, $offset, $slide and $session.

header() {
	echo "ksan-reports version=1 release=$RELEASE build-id=$(build_id "$kernel/vmlinux")" \
		"text=$(printf 0x%x $((LINKED_TEXT + offset))) offset=$offset session=$session"
}

kernel_frame() {
	printf '0x%x image=0' $(($(return_address "$kernel/vmlinux" "$1") + offset))
}

module_frame() {
	local image=1

	[ "$1" != in_init ] || image=2
	printf '0x%x image=%d' $(($(return_address "$module/loaded" "$1") + slide)) $image
}

# access WRITE FRAME...
access() {
	echo " access write=$1 size=4 address=0xffff888000001000 marked=0 context=task" \
		"task=cp pid=214 cpu=1 frames=$(($# - 1))"
	printf '  frame %s\n' "${@:2}"
}

# report NUMBER COUNT ACCESS...
report() {
	local image

	image="name=my_driver build-id=$(build_id "$module/my-driver.ko")"
	echo "report $1 kind=data-race evidence=caught count=$2 accesses=$(($# - 2))"
	printf ' image 1 %s part=core base=0x%x size=0x1000\n' "$image" $((CORE_BASE + slide))
	printf ' image 2 %s part=init base=0x%x size=0x1000\n' "$image" $((INIT_BASE + slide))
	printf '%s\n' "${@:3}" "end $1"
}

# race NUMBER COUNT CALLEE CALLEE: two module frames, each called from the kernel.
race() {
	report "$1" "$2" \
		"$(access 1 "$(module_frame "$3")" "$(kernel_frame in_fs_helper)")" \
		"$(access 0 "$(module_frame "$4")" "$(kernel_frame in_mm_helper)")"
}

# one_stack FRAME...: a whole file.
one_stack() {
	header
	report 1 1 "$(access 1 "$@")"
}

use_default_run() {
	kernel=$work/kernel
	module=$work/module
	offset=0x1e00000
	slide=0
	session=00000000000000a1
}
