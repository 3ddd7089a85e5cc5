# SPDX-License-Identifier: GPL-2.0
# Prints each "races:" comment of the given C files as JSON.

/^static .*\(.*\)$/ {
	name = $0
	sub(/\(.*/, "", name)
	sub(/.* /, "", name)
}

/\/\* races: (read|write) [0-9]+ \*\/$/ {
	file = FILENAME
	sub(/.*\//, "", file)
	printf "{\"function\": \"%s\", \"file\": \"%s\", \"line\": %d, \"write\": %s, \"size\": %d}\n",
		name, file, FNR, $(NF - 2) == "write" ? "true" : "false", $(NF - 1)
}
