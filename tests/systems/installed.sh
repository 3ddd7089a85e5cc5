# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # debian.test sets the variables.
# The parts of debian.test that install a kernel in the root: ksan's packages, and virtme-ng.

# Installs the newest kernel that apt offers, and leaves its release in $scratch/installed.
install_kernel() {
	local installed base=linux-base

	"$top/scripts/install-packages" build
	apt-get update
	installed=$(kernel-path --releases | tail -n 1)
	[[ $installed == 6.* ]] || base+=/$system-backports
	# No guest here boots from an initramfs of the root's.
	mkdir -p /etc/initramfs-tools
	echo update_initramfs=no >/etc/initramfs-tools/update-initramfs.conf
	INITRD=No apt_install -o Dpkg::Options::=--force-confold initramfs-tools "$base" \
		"linux-image-$installed" "linux-headers-$installed"
	echo "$installed" >"$scratch/installed"
}

build_packages() {
	mkdir source
	cp -a "$top" source/ksan
	make -C source/ksan clean
	DEBIAN_FRONTEND=noninteractive apt-get build-dep -y --no-install-recommends ./source/ksan
	(cd source/ksan && dpkg-buildpackage --no-sign --build=binary)
}

packages_install() {
	apt_install ./source/ksan-{dkms,tools}_*.deb
	modinfo -k "$(<"$scratch/installed")" -F filename ksan | grep /updates/dkms/
}

# passes_over RELEASE [OPTION]: what installing such a kernel runs succeeds, though no build for it could.
passes_over() {
	mkdir -p "/lib/modules/$1/build/include"
	{
		cat "/lib/modules/$(<"$scratch/installed")/build/.config"
		echo "${2-}"
	} >"/lib/modules/$1/build/.config"
	gives 0 /etc/kernel/postinst.d/dkms "$1"
	rm -r "/lib/modules/$1"
}

# The same hook does build for a kernel that ksan serves.
builds_for_new_kernel() {
	local release

	release=$(<"$scratch/installed")
	dkms remove "ksan/$(dpkg-query -Wf '${Version}' ksan-dkms)" -k "$release"
	dkms add "ksan/$(dpkg-query -Wf '${Version}' ksan-dkms)" || :
	exits 1 modinfo -k "$release" ksan
	gives 0 /etc/kernel/postinst.d/dkms "$release"
	modinfo -k "$release" -F filename ksan | grep /updates/dkms/
}

test_packages() {
	local other

	check "$system: a kernel installs" install_kernel
	check "$system: ksan's packages build" build_packages
	check "$system: they install, and DKMS builds ksan.ko" packages_install
	for other in 5.10.0-1-amd64 6.0.12-amd64 7.4.1+deb14-amd64 7.30.0-amd64 8.0.0-amd64; do
		check "$system: DKMS passes over $other" passes_over "$other"
	done
	check "$system: DKMS passes over a kernel with KCSAN" passes_over 6.12.1-kcsan CONFIG_KCSAN=y
	check "$system: DKMS builds ksan.ko when a kernel is installed" builds_for_new_kernel
}

# The manual's recipe for CI.
here_under_vng() {
	local release kdir

	release=$(<"$scratch/installed") kdir=/lib/modules/$release/build
	cp -r "$top/tests/tools/racy" .
	echo 'echo race >/sys/module/racy/parameters/do' >my-test
	ksan-build -k "$kdir" -o modules racy
	gives 66 vng --run "$release" --disable-kvm --cpus 2 --user root --rwdir "$PWD" --overlay-rwdir ~/.cache -- \
		KSAN_CACHE=~/.cache/ksan "$top/scripts/ksan-run" --here -k "$kdir" -m modules --sarif ksan.sarif -- \
		sh my-test
	has out 'racy_count.*racy\.c:[0-9]+'
	has ksan.sarif '"ruleId": ?"data-race"'
}

test_vng() {
	[[ -e $scratch/installed ]] || check "$system: a kernel installs" install_kernel
	check "$system: virtme-ng installs" apt_install virtme-ng busybox-static udev iproute2
	check "$system: ksan-run --here finds a race under virtme-ng" here_under_vng
}
