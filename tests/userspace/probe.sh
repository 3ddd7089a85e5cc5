# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
#
# ksan-probe as its users meet it, on fixtures/probe. The helpers are symbolize.sh's.

# build_probed DIR [CFLAG]...: the same code as DIR/vmlinux and as DIR/probed.ko, and
# DIR/loaded, in which the linker has put the module's sections where the kernel would.
build_probed() (
	local tree=$fixtures/probe sections

	mkdir -p "$1" && cd "$1" || exit
	compile -I"$tree/include" -fdebug-prefix-map="$tree/=" -fdebug-prefix-map="$1=." "${@:2}" \
		"$tree"/{fs/cases.c,fs/deep/below.c,kernel/rcu/tree.c,mm/exempt.c,arch/x86/lib/store.S}
	ld -r --build-id -o probed.ko ./*.o
	echo "SECTIONS { .text $LINKED_TEXT : { _text = .; *(.text*) _etext = .; } }" >vmlinux.lds
	ld -e 0 --build-id -T vmlinux.lds -o vmlinux ./*.o
	sections=$(objdump -h probed.ko | awk '$2 ~ /^\.text/ { print "*(" $2 ")" }')
	echo "SECTIONS { .text $CORE_BASE : { _text = .; $sections } }" >loaded.lds
	ld -e 0 -T loaded.lds -o loaded probed.ko
) 2>&1

# build_driver: fixtures/probe/drivers as ./driver.ko and ./neighbour.ko, and the
# first laid out as ./loaded.
build_driver() {
	local tree=$fixtures/probe sections
	local flags=(-I"$tree/include" -I"$tree/drivers/include" -fdebug-prefix-map="$tree/="
		-fdebug-prefix-map="$PWD=.")

	compile "${flags[@]}" "$tree"/{drivers/{hoisted,macros,sections}.c,lib/kfifo.c,arch/x86/lib/store.S}
	compile "${flags[@]}" -Os -fipa-icf -foptimize-sibling-calls "$tree/drivers/folded.c"
	ld -r --build-id -o driver.ko ./*.o
	compile "${flags[@]}" "$tree/drivers/neighbour.c"
	ld -r --build-id -o neighbour.ko neighbour.o
	sections=$(objdump -h driver.ko | awk '$2 ~ /^\.text/ { print "*(" $2 ")" }')
	echo "SECTIONS { .text $CORE_BASE : { _text = .; $sections } }" >loaded.lds
	ld -e 0 --unresolved-symbols=ignore-all -T loaded.lds -o loaded driver.ko
} 2>&1

# probe STATUS ARGUMENT...: leaves the output in "out" and "err". The kernel is ./sys.
probe() {
	local status=0

	KSAN_SYSFS=$PWD/sys timeout 20 "$build/ksan-probe" "${@:2}" >out 2>err || status=$?
	[ $status = "$1" ] || fail "exit status $status, not $1, for: ${*:2}"
}

# pick IMAGE PATTERN...: with the source. Leaves the list's entries in "entries".
pick() {
	local laid_out=$1

	[[ $1 != *.ko* ]] || laid_out=$work/probed/loaded
	probe 0 --source "$fixtures/probe" -o list "$@"
	python3 "$here/show-list.py" list "$laid_out" >entries
}

# pick_driver [SOURCE]
pick_driver() {
	[ -f driver.ko ] || build_driver
	probe 0 --source "${1:-$fixtures/probe}" -o list driver.ko '*'
	python3 "$here/show-list.py" list loaded >entries
}

# entries_are FUNCTION ENTRY...
entries_are() {
	same "$1: $(sed -n "s/^$1 //p" entries | paste -sd'|')" "$1: $(IFS='|' && echo "${*:2}")"
}

sites_are_in() {
	same "$(awk '$2 == "site" { print $1 }' entries | sort | xargs)" "$*"
}

# is_plain FUNCTION...: each has a site for every access, and no annotation.
is_plain() {
	local name

	for name; do
		grep -q "^$name site " entries || fail "$name has no site"
		same "$name $(grep -c "^$name site " entries)" "$name $(grep -c "^$name access " entries)"
		same "$(grep "^$name annotation " entries)" ""
	done
}

# is_marked FUNCTION...: each has accesses, which are all marked.
is_marked() {
	local name

	for name; do
		grep -q "^$name access " entries || fail "$name has no access"
		same "$(grep "^$name " entries | grep -v ' marked$')" ""
	done
}

# is_annotated WHAT FUNCTION...
is_annotated() {
	local name

	for name in "${@:2}"; do
		grep -qx "$name annotation $1" entries || fail "$name lacks the annotation: $1"
	done
}

judge_cases() {
	quiet
	entries_are plain_load 'site read 4 rdi,-,1 4' 'access read 4'
	entries_are plain_indexed 'site write 8 rdi,rsi,8 8' 'access write 8'
	entries_are plain_global 'site write 8 pc,-,1 relocated' 'access write 8'
	entries_are once_load 'access read 4 marked'
	entries_are once_store 'access write 8 marked'
	entries_are from_header 'access write 4 marked'
	entries_are volatile_variable 'access read 8 marked'
	entries_are volatile_member 'access read 8 marked'
	entries_are volatile_cast 'access read 4 marked'
	entries_are locked 'access write 4 marked'
	entries_are exchange 'access write 4 marked' 'annotation some accesses'
	entries_are per_cpu 'access read 8 marked'
	entries_are on_stack
	entries_are read_only 'access read 8'
	entries_are merged 'access read 4 masked'
	entries_are string 'access write string marked'
	entries_are racy_inlined.cold 'access write 8' 'annotation all accesses'
	entries_are racy_call 'annotation all accesses' 'annotation some calls'
	entries_are calls_opener 'access write 4' 'annotation all accesses' 'annotation all calls'
	grep -qx 'section_closed annotation all calls' entries
	entries_are unchecked 'access write 1' 'annotation all accesses'
	entries_are names_racy_member 'access write 4' 'annotation all accesses'
	entries_are exempt 'access write 8' 'annotation all accesses'
	entries_are in_assembly 'access write 8' 'annotation all accesses'
	entries_are in_handler 'access write 8'
	sites_are_in below between plain_global plain_indexed plain_inlined plain_inlined \
		plain_load racy_callee
	grep -q ': chose 8 sites and left [0-9]*:$' out
	for reason in 'per-CPU' 'closed to kprobes' 'patched at run time' 'in the exception table' \
		'of read-only data' 'in code that handles probes and traps' 'in assembly.*'; do
		grep -qx " *1 $reason" out || fail "no count of 1 for: $reason"
	done
}

test_probe_kernel() {
	pick "$work/probed/vmlinux" '*'
	judge_cases
}

test_probe_module() {
	pick "$work/probed/probed.ko" '*'
	judge_cases
}

test_probe_dwarf_4_and_frame_pointers() {
	build_probed "$PWD/other" -gdwarf-4 -fno-omit-frame-pointer
	pick other/vmlinux '*'
	judge_cases
}

test_probe_without_source() {
	probe 0 -o list "$work/probed/vmlinux" '*'
	said 'no source for 4 of 4 files.*--source'
	same "$(wc -l <err)" 1
	python3 "$here/show-list.py" list "$work/probed/vmlinux" >entries
	sites_are_in below between exempt names_racy_member plain_global plain_indexed \
		plain_inlined plain_inlined plain_load racy_callee unchecked volatile_cast
	# shellcheck disable=SC2046 # A word for each function.
	is_annotated 'all accesses' $(awk '$2 == "site" { print $1 }' entries)
	is_annotated 'all calls' plain_inlined
	KSAN_SOURCE=$fixtures/probe probe 0 -o list "$work/probed/vmlinux" '*'
	quiet
}

test_probe_without_a_header() {
	cp -r "$fixtures/probe" source
	rm source/drivers/include/access.h
	pick_driver source
	said 'no source for 1 of 5 files, such as access.h'
	is_annotated 'all accesses' macro_cast macro_plain
	is_plain behind_branch
}

test_probe_macros() {
	pick_driver
	quiet
	is_marked macro_cast macro_pasted macro_builtin_load macro_builtin_store macro_assembly \
		macro_on_two_lines
	is_annotated 'all accesses' macro_racy_member macro_declares_racy
	is_plain macro_plain
}

test_probe_volatile_types() {
	pick_driver
	is_marked member_chained member_of_result member_of_cast member_as_argument \
		member_points_to_volatile global_points_to_volatile cast_to_typedef
	is_plain member_plain_neighbour member_plain_namesake
}

test_probe_lockless_interfaces() {
	pick_driver
	entries_are fifo_length 'annotation some lockless'
	entries_are fifo_skip 'site write 4 rdi,-,1 44' 'access write 4' 'annotation some lockless'
	entries_are fifo_advance 'site write 4 rdi,-,1 0' 'access write 4' 'annotation all lockless'
	entries_are once_of_kernel 'site read 8 rdi,-,1 24' 'access read 1 marked' 'access read 8' \
		'access write 1 marked'
	is_annotated 'all accesses' statistics
	is_plain fifo_plain once_of_driver
}

test_probe_open_sections() {
	local what

	pick_driver
	for what in accesses calls; do
		is_annotated "all $what" open_through_returns checked_twice open_in_other_module \
			open_in_neighbour open_through_pointers
	done
	is_plain after_whole_section dispatches calls_other_module_once calls_plain_neighbour \
		section_compiled_out

	# Any two functions of a module that cannot be read may begin and end a section.
	objcopy --strip-debug neighbour.ko
	pick_driver
	quiet
	is_annotated 'all accesses' calls_plain_neighbour
}

test_probe_identical_functions() {
	pick_driver
	same "$(nm loaded | awk '/ t .*_(static|copy)$/ { print $1 }' | uniq | wc -l)" 1
	is_annotated 'some calls' calls_unchecked calls_racy
	entries_are calls_plain
	entries_are calls_plain_copy
	# All that is left of unchecked_exported() is a jump to this one.
	is_annotated 'all accesses' plain_exported
}

test_probe_hoisted_loads() {
	pick_driver
	entries_are hoisted_neighbours 'access read 8 masked' 'access read 8 masked'
	entries_are hoisted_from_loop 'access read 8 masked'
	is_plain decides_select bounds_loop loaded_early behind_branch
}

test_probe_patterns() {
	local image=$work/probed/vmlinux

	pick "$image" 'plain_[gl]*' between
	sites_are_in between plain_global plain_load
	entries_are once_load 'access read 4 marked'
	pick "$image" set_far
	same "$(grep site entries | cut -d' ' -f1-4)" "plain_inlined site write 8"
	for pattern in 'fs/d*' fs/deep fs/deep/ fs/deep/below.c below.c; do
		pick "$image" "$pattern"
		sites_are_in below
	done
	rm list
	probe 1 -o list "$image" below 'net/*'
	said "'net/\*' matches no function or source file"
	probe 1 -o list "$image" once_load
	said 'nothing that the patterns match can be probed'
	[ ! -e list ]
}

test_probe_stripped_and_compressed() {
	local id

	pick "$work/probed/probed.ko" '*'
	mv list expected
	id=$(build_id "$work/probed/probed.ko")
	objcopy --strip-debug "$work/probed/probed.ko" probed.ko
	xz probed.ko
	probe 1 -o list probed.ko.xz '*'
	said "has no DWARF, and no debug file with build ID $id"
	mkdir -p "debug/.build-id/${id:0:2}"
	objcopy --only-keep-debug "$work/probed/probed.ko" "debug/.build-id/${id:0:2}/${id:2}.debug"
	KSAN_PATH=$PWD/debug pick probed.ko.xz '*'
	cmp list expected
}

test_probe_bad_input() {
	echo text >text
	probe 1 -o list text '*'
	said 'text: cannot be read'
	probe 1 -o list "$work/probed/cases.o" '*'
	said 'has no module name'
	probe 1 -o list "$build/ksan-probe" '*'
	said 'holds no kernel code'
	probe 1 -o missing/list "$work/probed/vmlinux" '*'
	said 'missing/list: cannot be written'
	head -c 3000 "$work/probed/probed.ko" >short.ko
	probe 1 -o list short.ko '*'
	said short.ko
	probe 2 "$work/probed/vmlinux"
	said 'at least one pattern'
	probe 2 --stop --load list
	said 'no other option'
	probe 2 --source text "$work/probed/vmlinux" '*'
	said 'text: no such directory'
}

# notes IMAGE FILE: what sysfs would show of it.
notes() {
	mkdir -p "$(dirname "$2")"
	objcopy -Obinary -j.note.gnu.build-id "$1" "$2"
}

test_probe_running_kernel() {
	local probes=sys/kernel/debug/ksan/probes image=$work/probed/vmlinux

	probe 1 "$image" below
	said 'ksan is not loaded'
	mkdir -p sys/module/{ksan,probed} "${probes%/*}"
	touch sys/module/ksan/initstate
	probe 1 --stop
	said 'probes does not exist; mount debugfs'

	touch $probes
	notes "$kernel/vmlinux" sys/kernel/notes
	probe 1 "$image" below
	said "is $(build_id "$image"), but that of the running kernel is $(build_id "$kernel/vmlinux")"
	[ ! -s $probes ] || fail "a list was sent to another kernel"
	notes "$image" sys/kernel/notes
	probe 0 --source "$fixtures/probe" "$image" below
	pick "$image" below
	cmp list $probes
	probe 0 --stop
	[ ! -s $probes ] || fail "--stop did not truncate"

	pick "$work/probed/probed.ko" below
	probe 1 --load list
	said 'module probed is not loaded'
	touch sys/module/probed/initstate
	notes "$image" sys/module/probed/notes/.note.gnu.build-id
	probe 1 --load list
	said "that of the running probed is $(build_id "$image")"
	notes "$work/probed/probed.ko" sys/module/probed/notes/.note.gnu.build-id

	# Truncation would drop the lists of the other images.
	cat list list >$probes
	probe 0 --load list
	cmp $probes <(cat list list)

	head -c -1 list >short
	probe 1 --load short
	said 'short: not a whole list'
	probe 1 --load /dev/zero
	said 'zero: not a whole list'
	cat list /dev/zero | probe 1 --load /dev/stdin || [ $? = 141 ]
	said 'stdin: not a whole list'
	ln -sf /dev/full $probes
	probe 1 --load list
	said 'no debug register is free'
}

test_probe_option_syntax() {
	pick "$work/probed/vmlinux" below
	probe 0 "$work/probed/vmlinux" -ounused --so="$fixtures/probe" --out other -- below
	cmp list other
	[ ! -e unused ]
	probe 0 --stop --load list -h
	grep -q '^Usage: ksan-probe' out
	probe 2 --s
	said "'--s' is ambiguous"
	said 'see ksan-probe --help'
}
