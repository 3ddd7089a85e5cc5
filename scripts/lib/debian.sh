# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian's kernel packages, unpacked into the current directory and never
# installed: installing one would change what this machine boots.

# Whether this machine's apt can offer Debian's kernels. Ubuntu's has only its own.
has_debian_kernels() {
	[[ -e /etc/debian_version ]] && command -v apt-get >/dev/null && ! grep -qsi ubuntu /etc/os-release
}

# apt with package lists of our own, which any user can bring up to date. Debian drops a
# kernel from its mirrors soon after the next one comes out, so what is installed does not count.
own_apt() {
	"$1" -o Dir::State::Lists="${cache:?}/apt/lists" -o Dir::Cache="$cache/apt" \
		-o Dir::State::status=/dev/null -o APT::Sandbox::User="$(id -un)" \
		-o Acquire::Languages=none -o Acquire::Retries=3 "${@:2}"
}

# Names this run of a script, in its subshells too.
this_run=$$-$EPOCHREALTIME

# Once in a run is enough.
update_lists() {
	need apt-get:apt dpkg-deb:dpkg xz:xz-utils
	(
		lock "$cache/apt/lock"
		! grep -qsxF "$this_run" "$cache/apt/updated-by" || exit 0
		mkdir -p "$cache/apt/lists/partial"
		own_apt apt-get -qq update ||
			die "cannot fetch Debian's package lists; check the network and apt's sources"
		echo "$this_run" >"$cache/apt/updated-by"
	)
}

# offered_releases [FLAVOUR]: those of 6.1 and later with an image and headers, oldest first.
offered_releases() {
	has_debian_kernels || return 0
	update_lists
	own_apt apt-cache pkgnames linux- |
		sed -nE "s/^linux-(headers|image)-([0-9]+\.[0-9]+\.[0-9]+(-[0-9]+|\+[^-]+)?${1:+-$1}-amd64)\$/\2/p" |
		sort -V | uniq -d | awk -F. '$1 * 1000 + $2 >= 6001'
}

# offered_series [FLAVOUR]: such as 6.1 and 6.12, oldest first.
offered_series() {
	offered_releases "$@" | cut -d. -f1,2 | uniq
}

# not_offered NAME [FLAVOUR]
not_offered() {
	local series

	has_debian_kernels ||
		die "$1: only Debian's kernels can be fetched, and only on Debian; give -k a kernel" \
			"build directory, such as /lib/modules/$(uname -r)/build"
	series=$(offered_series "${@:2}" | sed "s/\$/${2:+-$2}/" | paste -sd' ')
	die "$1: no such kernel; apt offers ${series:-none}, and Debian's backports may have more"
}

download() {
	own_apt apt-get download "$@" || die "cannot download $*; check the network and try again"
}

# kernel_packages RELEASE: its image and headers, and the other parts into which Debian has cut it.
kernel_packages() {
	local roots=(linux-{image,headers}-"$1")

	{
		printf '%s\n' "${roots[@]}"
		own_apt apt-cache depends "${roots[@]}" | sed -nE 's/^ *\|?Depends: (linux-[a-z]+-[0-9]\S*)$/\1/p'
	} | grep -v -- -unsigned | sort -u
}

# unpack_kernel SERIES|RELEASE [FLAVOUR]: the image, modules and headers. Of a series, the newest.
unpack_kernel() {
	local name=$1${2:+-$2} release packages deb headers

	need depmod:kmod
	release=$(offered_releases "${@:2}" | awk -v name="$1" '$0 == name || index($0, name ".") == 1' | tail -n 1)
	[[ $release ]] || not_offered "$name" "${@:2}"
	say "fetching Debian's $name kernel into $cache; it is not installed"
	mapfile -t packages < <(kernel_packages "$release")
	download "${packages[@]}"
	# Newer packages have under usr/lib what older ones have under lib.
	mkdir -p usr/lib
	ln -s usr/lib lib
	for deb in *.deb; do
		say "unpacking ${deb%%_*}"
		dpkg-deb --fsys-tarfile "$deb" | tar -x --no-same-owner --keep-directory-symlink
		rm "$deb"
	done
	# Debian's Makefile names the common Makefile, and may name its own directory, by installed paths.
	headers=usr/src/linux-headers-$release
	# shellcheck disable=SC2016 # For make.
	sed -i -e '1i unpacked := $(realpath $(dir $(lastword $(MAKEFILE_LIST)))..)' \
		-e 's|/usr/src/|$(unpacked)/|' "$headers/Makefile"
	ln -s "$headers" build
	rm -f "lib/modules/$release"/{build,source}
	say "indexing the modules of $release"
	depmod -b . "$release"
}

# unpack_source SERIES VERSION: that version of Debian's source, or else its newest.
unpack_source() {
	local package=linux-source-$1

	say "fetching $package into $cache"
	update_lists
	if own_apt apt-cache madison "$package" | grep -F " $2 |" >/dev/null; then
		package+="=$2"
	fi
	download "$package"
	say "unpacking linux-source-$1"
	dpkg-deb --fsys-tarfile ./*.deb | tar -xO "./usr/src/linux-source-$1.tar.xz" |
		xz -dT0 | tar -x --no-same-owner --strip-components=1
	rm ./*.deb
}

# Only unpack busybox-static: installing it would replace the busybox that this
# machine's initramfs is made with.
unpack_busybox() {
	say "fetching busybox-static into $cache"
	update_lists
	download busybox-static
	dpkg-deb --fsys-tarfile ./*.deb | tar -x --wildcards --transform 's|.*/||' '*/bin/busybox'
	rm ./*.deb
}

# extract_debug DEB MEMBER: print a file of a debug package, and stop reading there.
extract_debug() {
	tar -xO --occurrence --checkpoint=10000 --checkpoint-action=exec='printf . >&2' \
		"./usr/lib/debug/$2" < <(dpkg-deb --fsys-tarfile "$1" 2>/dev/null) ||
		die "$1: cannot unpack $2; remove ${1%/*} and try again"
	echo >&2
}

# unpack_debug RELEASE VERSION: vmlinux. The package stays, as its modules would take 5 GB.
unpack_debug() {
	say "fetching linux-image-$1-dbg, about 1 GB, into $cache"
	update_lists
	download "linux-image-$1-dbg=$2"
	mv ./*.deb package.deb
	say "unpacking vmlinux-$1"
	extract_debug "$PWD/package.deb" "boot/vmlinux-$1" >vmlinux
}

# unpack_module_dwarf DEB RELEASE PATH: the debug file of the module at PATH under lib/modules.
unpack_module_dwarf() {
	say "unpacking the debug file of ${3##*/}, once"
	extract_debug "$1" "lib/modules/$2/$3" >"${3##*/}"
}
