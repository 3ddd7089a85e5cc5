# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # ksan-run sets $run, $stock and the kernel's variables.
# Making the lists of sites for --probe, on the host, where it is fast.

# known_source: print the kernel's whole source if it is at hand.
known_source() {
	local dir

	for dir in "${KSAN_SOURCE-}" "$(header_tree)" "$cache/source/$(package_version "$kdir")"; do
		if [[ $dir && -f $dir/init/main.c ]]; then
			echo "$dir"
			return
		fi
	done
}

# stock_module NAME: print its file.
stock_module() {
	local file

	if file=$(grep -oPm1 "^[^:]*/${1//[-_]/[-_]}\\.ko[.a-z]*(?=:)" "$stock/modules.dep"); then
		echo "$stock/$file"
	elif grep -q "/${1//[-_]/[-_]}\\.ko\$" "$stock/modules.builtin"; then
		die "--probe $1: built into $release; give the pattern alone, which probes vmlinux"
	else
		die "--probe $1: $release has no such module; give a module's name or the path of a .ko"
	fi
}

need_debug_package() {
	[[ -f $kdir/System.map || -d $(debug_cache) || -d /usr/lib/debug/lib/modules/$release ]] ||
		die "--probe needs the DWARF of $release; add --debug-kernel to fetch it (1 GB, once)"
}

# save_list FILE PATTERN...: into the current directory. An external module needs only headers.
save_list() {
	"$run/bin/ksan-probe" --source "${KSAN_SOURCE:-$(header_tree)}" -o list "$@" >summary 2>&1 || {
		cat summary
		die "--probe: no list of sites could be made; see above"
	}
}

# make_list OUTPUT FILE PATTERN...
make_list() {
	local entry

	entry=$kernel_cache/probes/$({
		stat -Lc '%n %s %y' "$2"
		printf '%s\n' "${@:3}" "$KSAN_SOURCE"
		cat "$run/bin/ksan-probe"
	} | digest)
	cached "$entry" save_list "${@:2}"
	cat "$entry/summary" >&2
	cp "$entry/list" "$1"
}

# probe_image NUMBER IMAGE PATTERN...: make the list, and add to the guest's settings what
# it must load first. IMAGE is vmlinux, a stock module's name or the path of a module.
probe_image() {
	local file

	case $2 in
	vmlinux)
		[[ $vmlinux ]] || need_debug_package
		[[ $vmlinux ]] || die "--probe needs the vmlinux of $release; give it with --vmlinux"
		file=$vmlinux
		;;
	*.ko | *.ko.* | */*)
		[[ -f $2 ]] || die "--probe $2: no such file; build it with ksan-build --plain"
		file=$(realpath -- "$2")
		[[ ! -e $run/modules/${file##*/} ]] ||
			die "--probe $2: a second module named ${file##*/}; give only one of them"
		cp "$file" "$run/modules/"
		echo "${file##*/}" >>"$run/built"
		;;
	*)
		file=$(stock_module "$2")
		need_debug_package
		unpack_debug_module "${file#"$stock"/}"
		probed_modules+=("$2")
		;;
	esac
	make_list "$run/probes/$1" "$file" "${@:3}"
}

# make_lists [IMAGE:]PATTERN...: one list for each image, in $run/probes.
make_lists() {
	local -A patterns=()
	local images=() probe image number list

	for probe; do
		[[ $probe == *:* && ${probe%%:*} != *\[* ]] || probe=vmlinux:$probe
		image=${probe%%:*}
		[[ $image && ${probe#*:} ]] || die "--probe $probe: give PATTERN or MODULE:PATTERN"
		[[ $image == *[./]* ]] || image=${image//-/_}
		[[ ${patterns[$image]-} ]] || images+=("$image")
		patterns[$image]+=${probe#*:}$'\n'
	done
	for number in "${!images[@]}"; do
		mapfile -t list < <(printf %s "${patterns[${images[number]}]}")
		probe_image "$number" "${images[number]}" "${list[@]}"
	done
}
