# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # cache.sh sets $cache.
# Keeping each module that is built, with its sources.

# sources_used DIR: those under DIR that kbuild has noted as its objects' own or included.
# A relative name is under DIR in newer kernels; in older ones it is the kernel's, and not there.
sources_used() {
	find "$1" -name '.*.o.cmd' -exec cat {} + | tr -s ' \t' '\n' |
		awk -v dir="$1/" '/\.[ch]$/ && !/(^|\/)\.(\.|ksan)\// {
			if (index($0, dir) == 1) print substr($0, length(dir) + 1)
			else if (/^[^-\/$]/) print }' | sort -u
}

# keep_builds DIR FILE...: by build ID and with the sources in DIR, where ksan-symbolize looks,
# so that a report still resolves after the next build. The oldest go at 4 GiB of modules.
keep_builds() (
	local dir=$1 known_as file id kept

	shift
	known_as=${dir#"$(header_tree)"/}
	[[ ! -f $dir/.ksan/origin ]] || known_as=$(cut -d" " -f1 "$dir/.ksan/origin")
	lock "$cache/kept/lock"
	for file; do
		id=$(readelf -n "$file" | sed -n 's/.*Build ID: //p')
		[[ $id ]] || continue
		kept=$cache/kept/.build-id/${id:0:2}/${id:2}.debug
		if ! cmp -s "$file" "$kept"; then
			install -Dm644 "$file" "$kept.new"
			mv "$kept.new" "$kept"
		fi
		if ! is_whole "${kept%.debug}.src"; then
			rm -rf "$kept.part" "${kept%.debug}.src"
			mkdir -p "$kept.part/$known_as"
			sources_used "$dir" |
				rsync -L --ignore-missing-args --files-from=- "$dir/" "$kept.part/$known_as/"
			seal "$kept.part"
			mv "$kept.part" "${kept%.debug}.src"
		fi
		touch "$kept"
	done
	find "$cache/kept" -name '*.debug' -printf '%T@ %k %p\n' | sort -rn |
		awk '(kib += $2) > 4 * 2^20 { sub(/^[^ ]* [^ ]* /, ""); print; sub(/debug$/, "src"); print }' |
		xargs -d '\n' rm -rf
)
