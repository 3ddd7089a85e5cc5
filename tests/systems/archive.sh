# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Other releases of Debian, from the mirror that this machine uses.

# sources_of RELEASE: the lines of its sources.list.
sources_of() {
	local mirror

	# shellcheck disable=SC2016,SC1091 # $(REPO_URI) is apt's, and os-release is the system's.
	mirror=$(. /etc/os-release && apt-get indextargets --no-release-info --format '$(REPO_URI)' \
		"Release: $VERSION_CODENAME" | sed -n 1p)
	[[ $mirror ]] || mirror=$(apt-get indextargets --no-release-info --format "\$(REPO_URI)" | sed -n 1p)
	echo "deb $mirror $1 main contrib"
	[[ $1 == sid ]] || echo "deb $mirror $1-backports main"
	[[ $1 != bookworm ]] || echo "deb ${mirror%/}-security $1-security main"
}

# kernel_of RELEASE SERIES: fetches that kernel into a cache under ./RELEASE, and prints its headers' path.
kernel_of() {
	sources_of "$1" >"$1.list"
	printf 'Dir::Etc::%s;\n' "SourceList \"$PWD/$1.list\"" 'SourceParts "-"' >"$1.conf"
	APT_CONFIG=$PWD/$1.conf KSAN_CACHE=$PWD/$1 kernel-path "$2" build
}
