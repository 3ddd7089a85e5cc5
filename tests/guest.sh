# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Shared by the scripts that run in a guest. An emulated process is slow to start, so
# they keep to the shell's builtins where they can.

# shellcheck disable=SC2034 # For those scripts.
ksan=/sys/kernel/debug/ksan

# save FILE COPY
save() {
	printf '%s\n' "$(<"$1")" >"$2"
}

# list_cases FILE...: prints their lines, but for the cases that the host has named in
# ./to-skip. Those go to ./skipped, with their reasons.
list_cases() {
	awk 'FILENAME == "to-skip" { reasons[$1] = $0; next }
		$1 in reasons { print reasons[$1] >"skipped"; next }
		{ print }' to-skip "$@"
}
