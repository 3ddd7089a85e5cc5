# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian's kernel packages, unpacked into the current directory and never
# installed: installing one would change what this machine boots.

# apt with package lists of our own, which any user can bring up to date.
# Debian drops a kernel from its mirrors soon after the next one comes out.
own_apt() {
	"$1" -o Dir::State::Lists="${cache:?}/apt/lists" -o Dir::Cache="$cache/apt" \
		-o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none \
		-o Acquire::Retries=3 "${@:2}"
}

update_lists() {
	need apt-get:apt dpkg-deb:dpkg xz:xz-utils
	(
		lock "$cache/apt/lock"
		mkdir -p "$cache/apt/lists/partial"
		own_apt apt-get -qq update ||
			die "cannot fetch Debian's package lists; check the network and apt's sources"
	)
}

# dependency PACKAGE PATTERN: the package that PACKAGE depends on and PATTERN matches.
# It is no pipeline, as grep stops at the match, and apt-cache might then fail with SIGPIPE.
dependency() {
	grep -oP -m1 "Depends: \\K$2\$" <(own_apt apt-cache depends "$1") ||
		die "apt does not offer $1; it is in Debian 12's main and security archives"
}

download() {
	own_apt apt-get download "$@" || die "cannot download $*; check the network and try again"
}

# unpack_kernel SERIES[-FLAVOUR]: the image, modules and headers of Debian's newest 6.1 or 6.12.
unpack_kernel() {
	local meta=linux-headers-$1-amd64 headers common kbuild release deb

	# The release's own series has no number in its name.
	meta=${meta/-6.1-/-}
	need depmod:kmod
	say "fetching Debian's $1 kernel into $cache; it is not installed"
	update_lists
	headers=$(dependency "$meta" "linux-headers-${1%-*}\\..*")
	common=$(dependency "$headers" 'linux-headers-.*-common(-rt)?')
	kbuild=$(dependency "$headers" 'linux-kbuild-.*')
	release=${headers#linux-headers-}
	download "linux-image-$release" "$headers" "$common" "$kbuild"
	for deb in *.deb; do
		say "unpacking ${deb%%_*}"
		dpkg-deb -x "$deb" .
		rm "$deb"
	done
	# Rewrite Debian's Makefile, which includes the common Makefile by its installed path.
	echo "include \$(dir \$(lastword \$(MAKEFILE_LIST)))../$common/Makefile" \
		>"usr/src/$headers/Makefile"
	ln -s "usr/src/$headers" build
	rm "lib/modules/$release"/{build,source}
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
	dpkg-deb -x ./*.deb .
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
