# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Loads a tool and a workload's drivers in the guest. The tools are:
#
#	plain, kcsan	the kernel's own modules
#	idle		the same, with ksan loaded
#	ksan		watched modules, at default settings
#	off, thorough	the same, with enabled=0 or thorough=1

set -euo pipefail

drivers=$(dirname "${BASH_SOURCE[0]}")/../../drivers
ksan=/sys/kernel/debug/ksan
declare -A modules=([vfat]='fat vfat' [tasks]='fat vfat' [ext4]='jbd2 ext4' [bridge]=bridge)
declare -A parameters=([idle]='' [ksan]=${BENCH_PARAMETERS-} [off]=enabled=0 [thorough]=thorough=1)

# A serial console is slow, and would count against KCSAN, which prints its reports.
dmesg -n 1
modprobe -a loop mbcache crc16 crc32c_generic nls_cp437 nls_iso8859-1 stp veth

# load DIRECTORY TOOL WORKLOAD
load() {
	local module

	loaded=()
	if [[ -v parameters[$2] ]]; then
		# shellcheck disable=SC2086 # A list.
		insmod "$1/ksan.ko" ${parameters[$2]}
		loaded=(ksan)
	fi
	for module in ${modules[$3]}; do
		case $2 in
		plain | kcsan | idle) modprobe "$module" ;;
		*) insmod "$1/$module.ko" ;;
		esac
		loaded=("$module" "${loaded[@]}")
	done
}

# Reports that were left would be ksan-run's to print.
unload() {
	[[ ! -d $ksan ]] || : >"$ksan/reports"
	rmmod "${loaded[@]}"
}

# run_workload WORKLOAD SECONDS [COPIES]: each fails unless it can show that its work was done.
run_workload() {
	case $1 in
	vfat | ext4) "$drivers/fs-workload" "$1" seconds "$2" fileops "${@:3}" ;;
	tasks) "$drivers/fs-workload" vfat seconds "$2" shorttasks "${@:3}" ;;
	bridge) "$drivers/net-workload" seconds "$2" ;;
	esac
}

# Prints the rounds and the seconds in a workload's output, as members of a JSON object.
work_done() {
	awk '/ rounds of / { rounds += $1; seconds = $(NF - 1) }
		END { printf "\"rounds\": %d, \"seconds\": %s", rounds, seconds }'
}

# counter NAME
counter() {
	sed -n "s/^$1 //p" "$ksan/stats"
}
