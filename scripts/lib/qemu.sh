# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # ksan-run and find_kernel set the options.
# Starting, watching and stopping the VM. $run is a directory that the guest
# reads, and $run/out the one where it answers; see guest/main.

# shellcheck source=scripts/lib/initramfs.sh
. "${top:?}/scripts/lib/initramfs.sh"

boot_tries=3
stop_seconds=5	# for a guest to save its results when it is asked to
qemu_pid=

# Everything fatal ends in a panic, and a panic ends QEMU.
kernel_args='console=ttyS0 quiet panic=-1 oops=panic unknown_nmi_panic softlockup_panic=1'
kernel_args+=' sysctl.kernel.panic_on_rcu_stall=1 no_timer_check'

# /dev/kvm can open and still give a guest that hangs. A kernel with no root
# file system panics at the end of its boot, which shows that KVM works.
probe_kvm() {
	say "checking, once, whether KVM works here"
	timeout --foreground -s KILL 10 qemu-system-x86_64 -nodefaults -display none -nic none \
		-no-reboot -accel kvm -cpu host -smp 2 -m 512 -serial file:console -kernel "$image" \
		-append 'console=ttyS0 quiet panic=-1' </dev/null &>qemu.log || :
	if grep -qs 'Unable to mount root' console; then
		touch works
	else
		say "it does not; using emulation"
	fi
}

# export_directory TAG DIR [OPTIONS]
export_directory() {
	qemu+=(-fsdev "local,id=$1,path=${2//,/,,},security_model=none,multidevs=remap${3:+,$3}"
		-device "virtio-9p-pci,fsdev=$1,mount_tag=$1")
}

# Set $qemu to the command line.
prepare_vm() {
	local initramfs kvm i

	initramfs=$kernel_cache/initramfs-$(
		stat -c %y "$image" | cat - "$top"/scripts/{guest/init,lib/initramfs.sh} | digest
	)
	cached "$initramfs" make_initramfs
	kvm=$cache/kvm/$(uname -nr | digest)
	[[ ! -w /dev/kvm ]] || cached "$kvm" probe_kvm

	qemu=(qemu-system-x86_64 -nodefaults -display none -nic none -no-reboot
		-smp "$cpus" -m "$memory" -kernel "$image" -initrd "$initramfs/initramfs"
		-chardev "file,id=console,path=${run//,/,,}/console" -serial chardev:console
		-chardev "pipe,id=monitor,path=${run//,/,,}/monitor" -mon monitor)
	if [[ -w /dev/kvm && -e $kvm/works ]]; then
		qemu+=(-accel kvm -cpu "${cpu:-host}")
	elif [[ $cpu ]]; then
		qemu+=(-accel 'tcg,thread=multi' -cpu "$cpu")
		kernel_args+=' tsc=reliable'
	else
		# Emulated AVX and the other clock sources are slow, and an emulator does not speculate.
		qemu+=(-accel 'tcg,thread=multi'
			-cpu 'qemu64,+smap,+smep,+ssse3,+sse4.1,+sse4.2,+popcnt,+rdrand')
		kernel_args+=' tsc=reliable mitigations=off'
	fi
	# Before QEMU 8, an emulated cmpxchg16b can leave an earlier operand in the flags. The next
	# interrupt then sets any of them, and the trap flag makes the kernel warn.
	[[ ${qemu[*]} != *'-accel tcg'* ]] || kernel_args+=' clearcpuid=cx16'
	qemu+=(-append "$kernel_args $append")
	export_directory root / readonly=on
	export_directory run "$run" readonly=on
	export_directory stock "$module_root/lib/modules/$release" readonly=on
	export_directory out "$run/out"
	for i in "${!shares[@]}"; do
		export_directory "share$i" "${shares[i]}"
	done
	[[ ! $interactive ]] || qemu+=(-chardev 'stdio,id=shell,signal=off' -serial chardev:shell)

	mkfifo "$run"/monitor.{in,out} "$run/silence"
	exec {silence}<>"$run/silence"
}

# Waits are counted in ticks, so that a suspended host does not look like a hung guest.
ticks_a_second=20
tick() {
	read -rt 0.05 -u "$silence" || :
}

vm_runs() {
	kill -0 "$qemu_pid" 2>/dev/null
}

stop_vm() {
	[[ $qemu_pid ]] || return 0
	{
		kill -KILL "$qemu_pid" || :
		wait "$qemu_pid" || :
	} 2>/dev/null
	qemu_pid=
	[[ ! $interactive ]] || stty "$terminal" || :
}

# Set $failure unless the guest starts.
boot_vm() {
	local boot_seconds=$((2 * patience)) try ticks input=/dev/null

	if [[ $interactive ]]; then
		input=/dev/stdin
		terminal=$(stty -g)
	fi
	for ((try = 1; try <= boot_tries; try++)); do
		# QEMU dies with this shell, even if that is killed outright. In a session of its own, it
		# outlives a signal to the process group, so that the guest can hand over its reports.
		setsid setpriv --pdeathsig KILL "${qemu[@]}" <"$input" 2>"$run/qemu.log" &
		qemu_pid=$!
		for ((ticks = 0; ticks < boot_seconds * ticks_a_second; ticks++)); do
			if [[ -e $run/out/booted || $signal ]] || ! vm_runs; then
				break
			fi
			tick
		done
		[[ ! -e $run/out/booted ]] || return 0
		if [[ $signal ]] || ! has_room; then
			failure=$no_room
			[[ ! $signal ]] || failure="interrupted while the guest booted"
			return
		fi
		if ! vm_runs; then
			# The emulator now and then trips over the code that a booting kernel patches.
			if ((try < boot_tries)) && [[ ! -e $run/out/booted ]] &&
				grep -qsa 'Kernel panic' "$run/console"; then
				say "the guest panicked while it booted; trying again"
				continue
			fi
			failure="the guest did not boot$(sed 's/^/\n/' "$run/qemu.log")"
			return
		fi
		stop_vm
		# Do not retry a guest that booted at the last moment: the command may have run.
		[[ ! -e $run/out/booted ]] || break
		((try == boot_tries)) || say "the guest did not boot in $boot_seconds s; trying again"
	done
	failure="the guest did not boot in $boot_seconds s"
}

# Make the guest panic, so that the console shows where it was and what ksan had found.
interrupt_vm() {
	local ticks

	echo nmi 1<>"$run/monitor.in"
	for ((ticks = 0; ticks < 2 * patience * ticks_a_second; ticks++)); do
		vm_runs || break
		tick
	done
}

# Have the guest save its results before the command's end. If it cannot, its panic prints the reports.
stop_guest() {
	local ticks

	shielded release_reserve
	: >"$run/out/stop" || :
	for ((ticks = 0; ticks < stop_seconds * ticks_a_second; ticks++)); do
		if [[ -s $run/out/end ]] || ! vm_runs; then
			break
		fi
		tick
	done
	# After the time limit, the panic also shows what a CPU was busy with.
	if [[ $timed_out ]] || ! saved_results; then
		interrupt_vm
	fi
}

all_run() {
	local pid

	for pid; do
		kill -0 "$pid" 2>/dev/null || return
	done
}

# watch_vm PID...: wait for the guest's end, and set $failure if it is not a
# normal one. Each PID copies the command's output, and ends if nobody reads it.
watch_vm() {
	local ticks=0 last_beat=0 beats

	exec {beats}<"$run/out/heartbeat"
	until [[ $failure || -s $run/out/end ]]; do
		tick
		ticks=$((ticks + 1))
		while read -ru "$beats"; do last_beat=$ticks; done
		if [[ $signal ]]; then
			failure="interrupted before the command ended"
		elif ((ticks % ticks_a_second == 0)) && ! has_room; then
			failure=$no_room
		elif ! all_run "$@" && vm_runs; then
			failure="the command's output was closed"
		elif ! vm_runs; then
			failure="the guest stopped before the command ended"
			! grep -qa 'Kernel panic' "$run/console" || failure="the guest's kernel panicked"
			return
		elif ((ticks - last_beat > patience * ticks_a_second)); then
			failure="the guest hung: no sign of life for $patience s; --patience sets the limit"
			interrupt_vm
			return
		elif ((timeout && ticks > timeout * ticks_a_second)); then
			failure="the command did not end in $timeout s; --timeout sets the limit"
			timed_out=y
		fi
	done
	# Output may have been lost since the last look.
	[[ $failure ]] || has_room || failure=$no_room
	if [[ $failure ]]; then
		stop_guest
	elif [[ -e $run/out/error ]]; then
		failure=$(<"$run/out/error")
	fi
}
