# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154 # debian.test sets the variables.
# The part of debian.test that builds the newest kernel as its developers do: with O=, and with
# options that Debian leaves off.

own_options=(WERROR=y KUNIT=m MODVERSIONS=y GENDWARFKSYMS=y)

build_own_tree() {
	local source option

	apt_install bc bison flex libssl-dev zlib1g-dev
	source=$(kernel-path "$newest" source)
	mkdir tree
	cd tree || exit
	make -sC "$source" O="$PWD" tinyconfig
	printf 'CONFIG_%s\n' "${own_options[@]}" >../own.config
	"$source/scripts/kconfig/merge_config.sh" -m .config "$top"/tests/kernel/{guest,bench}.config ../own.config
	make -s olddefconfig
	for option in "${own_options[@]}"; do
		has .config "^CONFIG_$option\$"
	done
	make -sj"$(nproc)" bzImage modules
}

# Otherwise the stock users of a watched module would not load.
exports_keep_versions() {
	ksan-build -k ./tree --in-tree fs/fat
	awk '$3 ~ /fat$/ { print $1, $2 }' tree/Module.symvers | sort >stock
	awk '{ print $1, $2 }' fs/fat/Module.symvers | sort >watched
	has stock '^0x0*[1-9a-f][0-9a-f]* fat_'
	diff stock watched
}

test_own_tree() {
	find_newest
	check "$system: a tree of $newest builds with O= and ${own_options[*]}" build_own_tree
	check "$system: ksan.ko builds for it with no warning" build_runtime "$PWD/tree"
	check "$system: make demo finds a race in its FAT" demo_finds_fat_race KDIR="$PWD/tree"
	check "$system: a watched module's exports keep their versions" exports_keep_versions
}
