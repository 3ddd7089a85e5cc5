# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # find_kernel and find_image set the kernel's variables.
# The initramfs, which mounts this machine's files over 9p. It is made in the current directory.

# Debian's cloud flavour has no 9p, but its source has.
build_9p() {
	say "building 9p for $release, which lacks it"
	find_source "$kdir"
	find_toolchain
	mkdir 9p
	cp -r "$source/net/9p" 9p/net
	cp -r "$source/fs/9p" 9p/fs
	echo 'obj-m := net/ fs/' >9p/Kbuild
	make -C "$kdir" -j"$(nproc)" --no-print-directory M="$PWD/9p" "${toolchain[@]}" \
		CONFIG_DEBUG_INFO_BTF_MODULES= CONFIG_{NET_9P,NET_9P_VIRTIO,9P_FS}=m modules 2>&1 | progress
}

# stock_files MODULE...: print the files of these modules and their dependencies, in load order.
stock_files() {
	modprobe -C /dev/null -d "$module_root" -S "$release" -a --show-depends "$@" |
		awk '$1 == "insmod" && !seen[$2]++ { print $2 }'
}

module_files() {
	local option

	if [[ ! $(config NET_9P) && $(package_version "$kdir") ]]; then
		build_9p
		stock_files virtio_pci overlay netfs
		printf '%s\n' 9p/{net/9pnet,net/9pnet_virtio,fs/9p}.ko
		return
	fi
	for option in NET_9P_VIRTIO 9P_FS; do
		need_for_vm $option
	done
	stock_files virtio_pci 9pnet_virtio 9p overlay
}

need_for_vm() {
	[[ $(config "$1") ]] || die "$kdir: the VM needs CONFIG_$1; enable it and rebuild the kernel"
}

make_initramfs() {
	local option busybox name file count=10

	for option in BLK_DEV_INITRD DEVTMPFS TMPFS DEBUG_FS SERIAL_8250_CONSOLE VIRTIO_PCI OVERLAY_FS; do
		need_for_vm $option
	done
	if ! busybox=$(command -v busybox); then
		command -v apt-get >/dev/null || need busybox:busybox
		cached_tree "$cache/busybox-static" busybox unpack_busybox
		busybox=$cache/busybox-static/busybox
	fi
	mkdir -p root/{bin,modules}
	cp "$busybox" root/bin/
	# ldd fails on a static program, which needs no library.
	{ ldd "$busybox" 2>/dev/null || :; } | awk '{ for (i = 1; i <= NF; i++) if ($i ~ /^\//) print $i }' |
		xargs -r cp -L --parents -t root
	ln -s busybox root/bin/sh
	cp "$top/scripts/guest/init" root/
	module_files >files
	while read -r file; do
		name=root/modules/$((count++))-${file##*/}
		case $file in
		*.xz) xz -dc "$file" >"${name%.xz}" ;;
		*.zst) zstd -dc "$file" >"${name%.zst}" ;;
		*.gz) gzip -dc "$file" >"${name%.gz}" ;;
		*) cp "$file" "$name" ;;
		esac
	done <files
	(cd root && find . | bin/busybox cpio -o -H newc -R 0:0 2>/dev/null) >initramfs
	rm -rf root files 9p
}
