# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For the guests of the probe tests, which judge nothing but leave files for the host.

# shellcheck source=tests/litmus/guest/lib.sh
. "${BASH_SOURCE[0]%/*}/../../litmus/guest/lib.sh"

# counter NAME: sets $value.
counter() {
	[[ $(<"$ksan/stats") =~ $'\n'$1\ ([0-9]+) ]] && value=${BASH_REMATCH[1]}
}

# reaches NAME VALUE
reaches() {
	counter "$1" && ((value >= $2))
}

all_placed() {
	local left

	counter probe_sites && left=$value
	counter dropped_probes && reaches probes_placed $((left - value))
}

pause() {
	sleep 0.2
}
