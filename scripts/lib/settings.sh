# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # The variables are ksan-run's.
# The file of settings that guest/main sources. $session is what it calls $run.

# Tell the guest what to load: the built modules in $order, each from $files
# after the stock ones that it $needs, and which stock files are $replaced.
describe_modules() {
	local -A files=() needs=() replaced=()
	local order=() names=() edges='' paths=() file name other

	while read -r file; do
		name=${file%.ko}
		names+=("${name//-/_}")
		files[${name//-/_}]=$session/modules/$file
	done <"$run/built"
	for name in "${names[@]}"; do
		file=$run/modules/${files[$name]##*/}
		needs[$name]=
		edges+="$name $name "
		for other in $(modinfo -F depends "$file" | tr ,- ' _'); do
			if [[ ${files[$other]-} ]]; then
				edges+="$other $name "
			elif [[ $other != ksan ]]; then
				needs[$name]+=" $other"
			fi
		done
		# Soft dependencies are optional, so skip those that this kernel lacks.
		for other in $(modinfo -F softdep "$file" | sed -E 's/post:.*//; s/pre://'); do
			if [[ ! ${files[${other//-/_}]-} ]] &&
				modprobe -C /dev/null -d "$module_root" -S "$release" -qR "$other" >/dev/null; then
				needs[$name]+=" $other"
			fi
		done
		if file=$(grep -oPm1 "^[^:]*/${name//_/[-_]}\\.ko[.a-z]*(?=:)" "$stock/modules.dep"); then
			replaced[$file]=${files[$name]}
		fi
	done
	for name in $(tsort <<<"$edges"); do
		order+=("$name")
		paths+=("${files[$name]}")
	done
	declare -p files needs replaced order
	printf 'export KSAN_MODULES=%q\n' "${paths[*]}"
}

write_settings() {
	local session=/run/ksan cwd rows=24 columns=80

	[[ ! $here ]] || session=$run
	cwd=$(pwd -P)
	[[ ! $interactive ]] || read -r rows columns < <(stty size)
	declare -p command cwd release here load plain trace coverage params probed_modules shares rows columns
	describe_modules
	if [[ $here ]]; then
		printf 'export %q\n' "PATH=$session/bin:$PATH"
	else
		# The system's own programs come first: wrappers such as pyenv's are slow in a VM.
		printf 'export %q\n' "HOME=${HOME:-/root}" "TERM=${TERM:-dumb}" LANG=C.UTF-8 \
			"PATH=$session/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:$PATH"
	fi
	printf 'export %q\n' KSAN_PAGER= "KSAN_CACHE=$cache" "KSAN_KO=$session/modules/ksan.ko" \
		"KSAN_PATH=$session/modules:$(debug_cache)/modules" \
		${KSAN_SOURCE:+"KSAN_SOURCE=$KSAN_SOURCE"} ${vmlinux:+"KSAN_VMLINUX=$vmlinux"}
}
