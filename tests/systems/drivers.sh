# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # debian.test sets the variables.
# The parts of debian.test that build Debian's DKMS drivers, untouched, for its default kernel.

# shellcheck source=tests/systems/archive.sh
. "$top/tests/systems/archive.sh"

# fetch_driver PACKAGE: unpacks it in ./PACKAGE.
fetch_driver() {
	apt-get download "$1"
	dpkg-deb -x "$1"_*.deb "$1"
}

# driver_is_watched PACKAGE [OPTION]...: leaves its modules in ./PACKAGE.modules.
driver_is_watched() {
	local module

	fetch_driver "$1"
	find "$1" -type f -exec sha256sum {} + >sums
	gives 0 ksan-build "${@:2}" -o "$1.modules" --dkms "$1"/usr/src/*
	sha256sum --quiet -c sums
	test -s out
	while read -r module; do
		has <(modinfo -F depends "$1.modules/${module##*/}") '(^|,)ksan(,|$)'
	done <out
}

# The hrtimer_start tracepoint has gained an argument in the later stable kernels, so its probe
# compiles for none of those, with or without ksan.
lttng_is_watched() {
	local kdir

	kdir=$(kernel_of bookworm 6.1.0-47-amd64)
	driver_is_watched lttng-modules-dkms -k "$kdir"
}

test_drivers() {
	local package

	install_for build
	check "$system: what the drivers' builds need installs" apt_install libxtables-dev iptables
	for package in openvpn-dco xtables-addons iptables-netflow apfs; do
		check "$system: $package builds into watched modules" driver_is_watched "$package-dkms"
	done
	check "$system: lttng-modules builds into watched modules for 6.1" lttng_is_watched
}

zfs_runs() {
	make -sC "$top" build/fileops
	run_guest -m zfs-dkms.modules --memory 3G --patience 120 --json --save raw -- "$top/tests/systems/zfs-workload"
	has guest.log '^finished$'
	has status '^(0|66)$'
	no_complaint
	at_least "$(figure stats stalls_sampled)" 1
}

# ZFS has races by design, on counters and hints. It misuses no lock, so a report of that would be false.
only_data_races() {
	jq -r 'select(.kind != "data-race") | "\(.kind) \(.id)"' guest.out >others
	lacks others .
}

# Nor may both sides of a race hold, not both shared, a lock in the struct that they race on.
guarded_races() {
	jq -r 'select(.accesses | length == 2) | .accesses as [$one, $other] |
		($one.name // "" | split(".")[0]) as $struct | $one.locks[]? as $lock |
		select($lock.name // "" | startswith("\($struct).")) |
		select(any($other.locks[]?; .name == $lock.name and (.shared and $lock.shared | not))) | .id'
}

# With one side in place of both, some race must be such a one, or the check could not fail.
no_guarded_race() {
	guarded_races <guest.out >guarded
	lacks guarded .
	jq '.accesses[] as $side | .accesses = [$side, $side]' guest.out | guarded_races >planted
	has planted .
}

test_zfs() {
	install_for run
	check "$system: ZFS's tools install" apt_install jq zfsutils-linux file lsb-release
	check "$system: ZFS builds into watched modules" driver_is_watched zfs-dkms
	check "$system: ZFS runs a minute of file operations" zfs_runs
	check "$system: ZFS gives no report but data races" only_data_races
	check "$system: ZFS gives no race under a common lock" no_guarded_race
	jq -rf "$top/tests/systems/sides.jq" guest.out
}
