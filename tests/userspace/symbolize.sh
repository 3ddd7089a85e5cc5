# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154
#
# ksan-symbolize as its users meet it. The variables are shared with fixtures.sh.

fail() {
	printf '%s\n' "$@"
	tail -n 30 out err
	exit 1
}

# symbolize STATUS ARGUMENT...: leaves the output in "out" and "err".
symbolize() {
	local status=0

	timeout 20 "$build/ksan-symbolize" "${@:2}" >out 2>err || status=$?
	[ $status = "$1" ] || fail "exit status $status, not $1, for: ${*:2}"
}

# symbolize_all STATUS ARGUMENT...: as JSON, with the kernel and the module given.
symbolize_all() {
	symbolize "$1" "$kernel/vmlinux" -m "$module" --json "${@:2}"
}

same() {
	[ "$1" = "$2" ] || fail "got:" "$1" "expected:" "$2"
}

said() {
	grep -q -- "$1" err || fail "no message matches: $1"
}

quiet() {
	same "$(cat err)" ""
}

json_is() {
	same "$(jq -c -r "$1" out)" "$(printf '%s\n' "${@:2}")"
}

stack_is() {
	json_is '.accesses[0].stack[] | "\(.function) \(.file):\(.line) \(.image)"' "$@"
}

functions_are() {
	json_is '[.accesses[].stack[] | .function // "?"] | join(" ")' "$@"
}

# in_kernel FUNCTION FILE STATEMENT, and in_module FUNCTION STATEMENT: a line for stack_is.
in_kernel() {
	echo "$1 $2:$(line_of "linux/$2" "$3") ${4:-vmlinux}"
}

in_module() {
	echo "$1 $fixtures/module/driver.c:$(line_of module/driver.c "$2") my_driver"
}

statement() {
	sed -n "$(line_of module/driver.c "$1")s/^\s*//p" "$fixtures/module/driver.c"
}

two_races() {
	header
	race 1 12 in_accessor in_text
	race 2 1 in_cold in_exit
}

check_kernel_frames() {
	one_stack "$(kernel_frame in_accessor)" "$(kernel_frame in_fs_helper)" \
		"$(kernel_frame in_mm_helper)" "$(kernel_frame in_clone)" \
		"$(kernel_frame in_assembly)" >raw
	symbolize_all 0 -r raw
	quiet
	stack_is "$(in_kernel accessor include/linux/accessor.h in_accessor)" \
		"$(in_kernel open_inner fs/open.c accessor)" \
		"$(in_kernel open_outer fs/open.c open_inner)" \
		"$(in_kernel helper fs/open.c in_fs_helper)" \
		"$(in_kernel helper mm/slab.c in_mm_helper)" \
		"$(in_kernel cloned fs/open.c in_clone)" \
		"$(in_kernel entry arch/x86/entry/entry.S 'call in_assembly')"
}

test_kernel_frames() {
	nm "$kernel/vmlinux" | grep -q 'cloned\.constprop'
	check_kernel_frames
	json_is '[.accesses[0].stack[:3][].inlined]' '[true,true,null]'
}

test_kernel_with_dwarf_4_and_no_aranges() {
	kernel=$PWD/kernel
	build_kernel "$kernel" "$fixtures/linux" -gdwarf-4
	objcopy -R .debug_aranges "$kernel/vmlinux"
	check_kernel_frames
}

test_kernel_built_in_or_below_its_source() {
	cp -r "$fixtures/linux" .
	kernel=$PWD/linux
	build_kernel "$kernel" .
	check_kernel_frames
	kernel=$PWD/linux/out
	build_kernel "$kernel" ..
	check_kernel_frames
}

test_kernel_with_debian_paths() {
	kernel=$PWD/kernel
	build_kernel "$kernel" "$fixtures/linux" -fdebug-prefix-map="$fixtures/linux/=" \
		-fdebug-prefix-map="$kernel=debian/build/build_amd64_none_amd64"
	check_kernel_frames
}

test_exact_address_is_not_stepped_back() {
	one_stack "$(kernel_frame in_mm_helper) exact=1" >raw
	symbolize_all 0 -r raw
	stack_is "$(in_kernel helper mm/slab.c counter--)"
}

check_module_sections() {
	one_stack "$(module_frame in_accessor)" "$(module_frame in_cold)" \
		"$(module_frame in_aligned)" "$(module_frame in_exit)" "$(module_frame in_init)" >raw
	symbolize 0 --json -r raw "$@"
	quiet
	stack_is "$(in_kernel accessor include/linux/accessor.h in_accessor my_driver)" \
		"$(in_module driver_write accessor)" "$(in_module driver_read in_cold)" \
		"$(in_module driver_aligned in_aligned)" "$(in_module driver_exit in_exit)" \
		"$(in_module driver_init in_init)"
}

test_module_sections() {
	nm "$module/my-driver.ko" | grep -q 'driver_read\.cold'
	check_module_sections -m "$module"
	slide=0x123000
	module=$PWD/dwarf4
	build_module "$module" "$fixtures/module/driver.c" -gdwarf-4 -gz
	check_module_sections -m "$module/my-driver.ko"
}

test_module_of_a_kernel_that_cannot_unload() {
	local exit_offset

	printf 'vermagic=%s SMP \0' "$RELEASE" >modinfo
	objcopy --add-section .modinfo=modinfo "$module/my-driver.ko" my-driver.ko
	ld -r -o init.o -T <(echo 'SECTIONS { .init : { *(.init.text .exit.text) } }') my-driver.ko
	exit_offset=$(nm init.o | awk '$3 == "driver_exit" { print "0x" $1 }')
	one_stack "$(printf '0x%x image=2 exact=1' $((INIT_BASE + exit_offset)))" >raw
	symbolize 0 --json -r raw
	functions_are driver_exit
}

test_module_source_paths() {
	mkdir -p copy/fs/my
	cp "$fixtures/module/driver.c" copy/fs/my
	module=$PWD/in-tree
	build_module "$module" "$PWD/copy/fs/my/driver.c" -fdebug-prefix-map="$PWD/copy/=" \
		-fdebug-prefix-map="$module=."
	one_stack "$(module_frame in_text)" >raw
	symbolize_all 0 -r raw
	json_is '.accesses[0].stack[0].file' fs/my/driver.c

	module=$PWD/copy/fs/my
	build_module "$module" driver.c
	one_stack "$(module_frame in_text)" >raw
	symbolize_all 0 -r raw
	json_is '.accesses[0].stack[0].file' "$(pwd -P)/copy/fs/my/driver.c"

	# Newer kernels compile in the module's directory, whose own may be named as the kernel's are.
	module=$PWD/copy
	build_module "$module" fs/my/driver.c
	one_stack "$(module_frame in_text)" >raw
	symbolize_all 0 -r raw
	json_is '.accesses[0].stack[0].file' "$(pwd -P)/copy/fs/my/driver.c"
}

test_compressed_modules() {
	local tool

	for tool in xz:xz gzip:gz zstd:zst; do
		mkdir -p "${tool#*:}/kernel/drivers"
		"${tool%:*}" -c <"$module/my-driver.ko" >"${tool#*:}/kernel/drivers/my-driver.ko.${tool#*:}"
		check_module_sections -m "${tool#*:}"
	done
}

test_renamed_modules() {
	mkdir plain packed
	cp "$module/my-driver.ko" plain/saved
	xz -c "$module/my-driver.ko" >packed/old.ko.xz
	build_module packed/newer "$fixtures/module/driver.c" -O1
	mkfifo plain/fifo.ko
	ln -s . plain/loop
	check_module_sections -m plain
	check_module_sections -m packed
}

test_stripped_module_gives_functions() {
	objcopy --strip-debug "$module/my-driver.ko" my-driver.ko
	one_stack "$(module_frame in_cold)" "$(module_frame in_init)" >raw
	symbolize 0 --json -r raw
	stack_is "driver_read null:null my_driver" "driver_init null:null my_driver"
	said "my-driver.ko has no DWARF"
	symbolize 0 -r raw
	grep -q '#0 driver_read (driver_read.cold+0x[0-9a-f]*) \[my_driver\]$' out
}

test_separate_debug_files() {
	local id

	id=$(build_id "$module/my-driver.ko")
	mkdir -p stripped named linked/.debug "ids/.build-id/${id:0:2}"
	objcopy --strip-debug "$module/my-driver.ko" stripped/my-driver.ko
	objcopy --only-keep-debug "$module/my-driver.ko" named/my-driver.ko.debug
	cp named/my-driver.ko.debug "ids/.build-id/${id:0:2}/${id:2}.debug"
	cp named/my-driver.ko.debug linked/.debug/symbols
	objcopy --add-gnu-debuglink=linked/.debug/symbols stripped/my-driver.ko linked/my-driver.ko

	check_module_sections -m stripped -m named
	KSAN_PATH=stripped:ids check_module_sections
	KSAN_PATH=/nonexistent::linked check_module_sections
}

test_usual_places() {
	mkdir -p debug/boot "debug/lib/modules/$RELEASE/kernel"
	cp "$kernel/vmlinux" "debug/boot/vmlinux-$RELEASE"
	cp "$module/my-driver.ko" "debug/lib/modules/$RELEASE/kernel"
	ln -s "debug/boot/vmlinux-$RELEASE" link
	check_module_sections link

	two_races >raw
	KSAN_PATH=debug symbolize 0 --json -r raw
	quiet
	json_is '.accesses[1].stack[-1].file' mm/slab.c mm/slab.c

	# The current directory is searched, but not what is below it.
	symbolize 0 --json -r raw
	said "module my_driver: no copy with build ID $(build_id "$module/my-driver.ko") was found"
}

test_wrong_vmlinux_is_refused() {
	build_kernel other "$fixtures/linux" -O1
	two_races >raw
	symbolize 1 other/vmlinux -m "$module" --json -r raw
	said "other/vmlinux: refused: .*$(build_id other/vmlinux).*$(build_id "$kernel/vmlinux")"
	functions_are "accessor driver_write ? driver_read ?" "driver_read ? driver_exit ?"
	json_is '.accesses[0].stack[-1] | "\(.address) image=0 \(.image) \(.offset)"' \
		"$(kernel_frame in_fs_helper) vmlinux $(return_address "$kernel/vmlinux" in_fs_helper)"{,}
	symbolize 1 raw -m "$module" -r raw
	said "raw: cannot be read as a vmlinux"
}

test_guessed_vmlinux_is_passed_over() {
	build_kernel other "$fixtures/linux" -O1
	two_races >raw
	KSAN_PATH=other symbolize 0 -m "$module" -r raw
	same "$(grep -c other/vmlinux err)" 0
	symbolize 1 -m other -m "$module" -r raw
	said "other/vmlinux: refused"
}

test_wrong_module_is_refused() {
	build_module other "$fixtures/module/driver.c" -O1
	two_races >raw
	symbolize 1 "$kernel/vmlinux" -m other --json -r raw
	said "refused: .*$(build_id other/my-driver.ko).*$(build_id "$module/my-driver.ko")"
	functions_are "? helper ? helper"{,}
	KSAN_PATH=other symbolize 0 "$kernel/vmlinux" --json -r raw
	said "no copy with build ID $(build_id "$module/my-driver.ko") was found; give its directory with -m"
	said "other/my-driver.ko has build ID $(build_id other/my-driver.ko)"
	same "$(wc -l <err)" 1
	functions_are "? helper ? helper"{,}
	symbolize 0 "$kernel/vmlinux" -m other -m "$module" -r raw
	quiet
}

test_wrong_module_size_is_refused() {
	one_stack "$(module_frame in_text)" "$(module_frame in_init)" |
		sed '/part=core/s/size=0x1000/size=0x2000/' >raw
	symbolize_all 1 -r raw
	said "refused: its core text has .* 0x2000"
	functions_are "? driver_init"
}

test_module_without_build_id() {
	objcopy -R .note.gnu.build-id "$module/my-driver.ko" my-driver.ko
	one_stack "$(module_frame in_text)" | sed '/^ image/s/ build-id=[^ ]*//' >raw
	symbolize 0 --json -r raw
	said "matched by name and size only"
	functions_are driver_read
}

test_symbol_lists() {
	local address rest list

	one_stack "$(kernel_frame in_clone)" "$(kernel_frame in_assembly)" \
		"$(printf '0x%x image=0' $((LINKED_TEXT + offset + 0x800000)))" >raw
	nm -n "$kernel/vmlinux" >System.map
	while read -r address rest; do
		printf '%x %s\r\n' $((0x$address + 0x4400000)) "$rest"
	done <System.map >other-boot
	printf 'ffffffff85400001 t intruder\t[other]\n' >>other-boot
	for list in System.map other-boot; do
		symbolize 0 --json -r raw --kallsyms $list
		quiet
		functions_are "cloned entry ?"
	done

	symbolize 1 -r raw -r "$fixtures/version-1.txt" --kallsyms System.map
	said "System.map: refused: .*several kernels"
	sed 's/^[0-9a-f]*/0000000000000000/' System.map >hidden
	symbolize 1 --json -r raw --kallsyms hidden
	said "hidden: .*all zero"
	functions_are "? ? ?"
	echo "ffffffffffffffff B See the debug package" >stub
	symbolize 1 -r raw --kallsyms stub
	said "stub: .*no _text"
}

test_symbol_list_of_a_kernel_linked_elsewhere() {
	local moved=0x3000000

	nm -n "$kernel/vmlinux" >System.map
	one_stack "$(kernel_frame in_clone)" |
		sed "1s/offset=$offset/offset=$(printf 0x%x $((offset + moved)))/" >raw
	symbolize 0 --json -r raw --kallsyms System.map
	functions_are cloned
	sed '1s/ text=[^ ]*//' raw | symbolize 0 --json --kallsyms System.map
	said "has no text="
	functions_are "?"
}

test_system_map_needs_its_kernel() {
	one_stack "$(kernel_frame in_clone)" >raw
	mkdir boot
	nm -n "$kernel/vmlinux" >"boot/System.map-$RELEASE"
	gzip -c "$module/my-driver.ko" >"boot/vmlinuz-$RELEASE"
	KSAN_PATH=boot symbolize 0 --json -r raw
	functions_are "?"
	said "no symbols for kernel $RELEASE"
	gzip -c "$kernel/vmlinux" >"boot/vmlinuz-$RELEASE"
	KSAN_PATH=boot symbolize 0 --json -r raw
	functions_are cloned
}

test_raw_output_keeps_the_symbols() {
	nm -n "$kernel/vmlinux" >System.map
	{
		two_races | sed '3s/$/\r\r/'
		race 3 1 in_text in_text | head -n 5
	} >raw
	symbolize 1 --kallsyms System.map -r raw
	grep -v '\[my_driver\]' out | grep '#' >expected
	symbolize 1 --raw --kallsyms System.map -m "$module" -r raw
	mv out saved
	sed -E 's/ symbol=\S+ symbol-offset=0x[0-9a-f]+//' saved | cmp - raw
	symbolize 1 --raw --kallsyms System.map -m "$module" -r saved
	cmp out saved

	head -n -5 saved >whole
	symbolize 0 whole
	same "$(grep -c 'no symbols for kernel' err)" 0
	has out '#0 driver_read\+0x[0-9a-f]+ \[my_driver\]'
	grep -v '\[my_driver\]' out | grep -o '#.*' | sort -u | diff - <(grep -o '#.*' expected | sort -u)
	symbolize_all 0 -r whole
	mv out expected
	two_races | symbolize_all 0
	cmp out expected
	symbolize 2 --raw -r - <raw
	said "takes one saved file"
}

test_own_frames_are_left_out() {
	one_stack "$(module_frame in_init)" "$(module_frame in_text)" |
		sed '/^ image 2/s/my_driver/ksan/' >raw
	symbolize_all 0 -r raw
	functions_are driver_read
}

test_id_outlasts_boot_build_and_order() {
	local first

	{ header; race 1 1 in_accessor in_text; } >raw
	symbolize_all 0 -r raw
	first=$(jq -r .id out)

	mkdir elsewhere
	cp "$fixtures/module/driver.c" elsewhere
	module=$PWD/elsewhere offset=0x400000 slide=0x7000 session=b2
	build_module "$module" "$module/driver.c" -O1
	{ header; race 5 3 in_text in_accessor; } >raw
	symbolize 0 -m "$module" --json -r raw
	json_is .id "$first"

	sed s/kind=data-race/kind=exclusive/ raw | symbolize 0 -m "$module" --json
	json_is ".id == \"$first\"" false
}

test_id_of_kernel_code_needs_no_vmlinux() {
	one_stack "$(kernel_frame in_accessor)" >raw
	symbolize_all 0 -r raw
	mv out with
	offset=0
	one_stack "$(kernel_frame in_accessor)" | symbolize 0 --json
	json_is .id "$(jq -r .id with)"
}

test_merging() {
	{ header; echo lost 1; race 1 5 in_accessor in_text; race 2 1 in_cold in_exit; } >early
	{ header; echo lost 4; race 1 9 in_accessor in_text; race 3 20 in_text in_accessor; } >late
	session=b2 offset=0x200000
	{ header; echo lost 2; race 1 100 in_accessor in_text; } >rebooted
	symbolize_all 0 -r early -r late -r rebooted -r early -r late
	json_is .count 129 1
	said "lost to a full buffer: 6;"
	mv out separate
	cat early late rebooted | symbolize_all 0
	cmp out separate
}

test_merging_shows_the_strongest_evidence() {
	local expected given evidence number

	while read -r expected given; do
		number=0
		for evidence in $given; do
			header
			number=$((number + 1))
			race $number 1 in_text in_cold | sed "s/=caught/=$evidence/"
		done >raw
		symbolize_all 0 -r raw
		json_is '"\(.evidence):\(.count)"' "$expected"
	done <<-'END'
		caught:3 unordered caught unordered
		caught:2 caught near-miss unordered
		unordered:1 near-miss changed unordered
		changed:3 near-miss changed near-miss
		undecided:3 changed undecided near-miss
		unordered:1 undecided changed unordered
	END
}

test_text() {
	{ header; race 1 12 in_accessor in_text; } >raw
	symbolize 0 "$kernel/vmlinux" -m "$module" <raw
	same "$(sed -E "s|$fixtures||; s/:[0-9]+/:N/; s/id [0-9a-f]{16}/id X/" out)" \
		"data-race in driver_read / driver_write (caught, 12 times, id X)
/module/driver.c:N: write
    | $(statement accessor)
/module/driver.c:N: read
    | $(statement in_text)
  write of 4 bytes at 0xffff888000001000 by task cp (pid 214) on CPU 1:
    #0 accessor include/linux/accessor.h:N [my_driver] (inlined)
    #1 driver_write /module/driver.c:N [my_driver]
    #2 helper fs/open.c:N
  read of 4 bytes at 0xffff888000001000 by task cp (pid 214) on CPU 1:
    #0 driver_read /module/driver.c:N [my_driver]
    #1 helper mm/slab.c:N

ksan: 1 report, seen 12 times"
}

test_frozen_version_1() {
	symbolize 0 --json -r "$fixtures/version-1.txt"
	said "so it never changes"
	said "lost to a full buffer: 3;"
	diff "$fixtures/version-1.json" out
	symbolize 0 -r "$fixtures/version-1.txt"
	diff "$fixtures/version-1.out" out
}

test_frozen_version_2() {
	symbolize 0 --json -r "$fixtures/version-2.txt"
	diff "$fixtures/version-2.json" out
}

test_no_reports() {
	{ header; echo "# Nothing is being watched."; echo lost 0; } >raw
	symbolize 0 -r raw
	same "$(cat out)" "ksan: no reports"
	same "$(cat err)" "ksan-symbolize: Nothing is being watched."
	symbolize 0 --json -r raw
	same "$(cat out)" ""
}

test_logs_and_editors() {
	local script
	local foreign='[ 9.1] ---[ end trace 0 ]---\n[ 9.2] usb: lost 3\n[ 9.3] # x\nend 7'

	two_races >raw
	symbolize_all 0 -r raw
	mv out plain
	for script in 's/$/\r/; 1s/^/\xef\xbb\xbf/' 's/ /\t /g; G' 's/.*/\U&/; s/CP /cp /; s/MY_DRIVER/my_driver/' \
		"s/^/[    9.000001][  T214] ksan: /; s/\$/\n$foreign/" 's/^/<4>ksan: /' \
		's/^/Jan 02 03:04:05 host kernel: ksan: /' 's/^/4,812,9000001,-;ksan: /' \
		's/^/\x1b[32m[ 9.0] \x1b[33mksan: \x1b[0m/' 's/^/2025-01-02T03:04:05Z /' 's/^/> /'; do
		sed "$script" raw | symbolize_all 0
		quiet
		cmp -s out plain || fail "misread after: $script"
	done
	tr '\n' '\r' <raw | symbolize_all 0
	cmp out plain
}

test_damage_names_its_line() {
	local line script

	two_races >raw
	while read -r line script; do
		sed "$script" raw >damaged
		symbolize_all 1 -r damaged
		said "^ksan-symbolize: damaged:$line: "
		same "$(wc -l <err)" 1
		json_is .count 1
	done <<-'END'
		2 2s/count=12/count=99999999999999999999/
		2 2s/accesses=2/accesses=1025/
		2 2d
		3 3s/part=core/part=data/
		5 5s/frames=2/frames=1025/
		5 5s/ size=4//
		5 5s/task=cp/task=c\\x0/
		6 6s/0xffff/0xfff/
		6 6s/0xffffffffc0a/0xffffffffc0c/
		6 6s/image=1/image=3/
		6 6{N;s/\n//}
		7 6d
		8 6p
		8 8,10d
		11 11d
		11 11s/end 1/end 2/
	END
}

test_cut_off_and_joined() {
	two_races >raw
	head -c -30 raw >short
	symbolize_all 1 -r short
	said "short:20: .*report 2, from line 12"
	json_is .count 12

	# The next header is on the cut line, and has another offset.
	offset=0x200000
	two_races | cat short - >joined
	symbolize_all 1 -r joined
	said "joined:20: cut off"
	json_is '"\(.count) \(.accesses[0].stack[-1].function)"' "12 helper" "1 helper"

	two_races | sed 1s/ksan-reports/ksan-repo/ | cat raw - >joined
	symbolize_all 1 -r joined
	said "joined:22: damaged header"
}

test_input_that_is_not_reports() {
	two_races >raw
	echo hello >other
	symbolize 1 -r other
	said 'other: no "ksan-reports" header'
	same "$(cat out)" ""
	sed 1d raw | symbolize 1
	said '<stdin>:1: no "ksan-reports" header'
	sed 1s/version=1/version=3/ raw >newer
	symbolize_all 1 -r newer -r missing -r . -r raw
	said "newer:1: format version 3 is newer"
	said "missing: No such file"
	said "\.: cannot read: Is a directory"
	json_is .count 12 1
	iconv -t UTF-16 raw | symbolize 1
	said UTF-16
}

test_limits() {
	symbolize 1 -r /dev/zero
	said "not text"
	{ header; printf '%5000s\n' x; race 1 1 in_text in_cold; } | symbolize_all 1
	said ":2: a line is longer than 4096"
	json_is .count 1
	{ header; yes 'lost 1x' | head -n 20000; } | symbolize 1
	said "19900 more problems"
}

test_names_stay_text() {
	two_races | sed 's/task=cp/task=\\x1b[2J\\x0a"\\x5c\\x7f\\xc2\\x9b\\xff\\xc3\\xa9/
		1a# \x07bell' >raw
	symbolize_all 0 -r raw
	json_is '.accesses[0].task == "\u001b[2J\n\"\\\u007f\u009b\ufffd\u00e9"' true true
	mv out json
	symbolize 0 -r raw
	grep -qF 'task \x1b[2J\x0a"\\x7f\xc2\x9b\xffé (pid' out
	same "$(cat json out err | grep -acP '[\x00-\x1f\x7f\x9b\xff]')" 0
}

test_command_line() {
	symbolize 0 --help
	grep -q '^Usage: ksan-symbolize' out
	symbolize 2 --frobnicate
	said --help
	symbolize 2 one two
	two_races | symbolize 1 -m missing
	said "missing: No such file"

	# Neither stands for any input, so both mean the live file where there is one.
	if [ ! -e /sys/kernel/debug/ksan/reports ]; then
		symbolize 1
		said "/sys/kernel/debug/ksan/reports: .*\(load ksan.ko\|only root\)"
		: | symbolize 1
		said "<stdin>: empty"
	fi
}

test_option_syntax() {
	two_races >raw
	symbolize_all 0 -r raw
	mv out expected
	symbolize 0 "-m$module" -Prraw --json "$kernel/vmlinux"
	cmp out expected
	symbolize 0 --js --mod="$module" "$kernel/vmlinux" --rep raw --json
	cmp out expected
	cp "$kernel/vmlinux" ./--kernel
	symbolize 0 -m "$module" -r raw --json -- --kernel
	cmp out expected
	symbolize 0 -r raw --sa
	json_is .version 2.1.0
}

test_wrong_options() {
	symbolize 2 --s
	said "'--s' is ambiguous; possibilities: '--suppressions' '--sarif'"
	symbolize 2 -m
	said "requires an argument"
	symbolize 2 --json=1
	said "doesn't allow an argument"
	symbolize 2 -j
	said "invalid option"
	symbolize 2 --help --color sometimes
	said "color sometimes: give auto, always or never"

	# Parsing stops at the first mistake.
	symbolize 2 --json --lcov --frobnicate
	same "$(cat err)" "ksan-symbolize: give only one of --json, --sarif, --lcov and --raw
ksan-symbolize: see ksan-symbolize --help"
}
