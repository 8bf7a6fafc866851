#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# --vm: the same verdicts as on the host, and a guest that goes down costs one case.

load common

need_guests() {
	need perf
	command -v "qemu-system-$(uname -m)" >/dev/null || skip "QEMU is not installed; run 'ci/setup vm'"
	command -v apt-get >/dev/null || skip "fetching a kernel needs apt"
}

qemu_under() {
	local pid
	for pid in $(descendants "$1"); do
		[[ $(ps -o comm= -p "$pid") == qemu-system* ]] && qemu=$pid && return
	done
	return 1
}

@test "a panic and a hang cost one case each, and the rest run in a new guest" {
	need_guests
	cat >treacherous-perf <<-'EOF'
		#!/bin/bash
		if [[ $PERFTORTURE_GUEST == 1 && $(</sys/class/dmi/id/sys_vendor) == QEMU ]]; then
			[[ $* == *--aio* ]] && echo c >/proc/sysrq-trigger
			[[ $* == *--threads* ]] && echo freeze >/sys/power/state
			[[ $* == *" -z "* ]] && echo 'WARNING: CPU: 0 PID: 1 at made/up.c:1' >/dev/kmsg
		fi
		exec perf "$@"
	EOF
	chmod +x treacherous-perf
	run perftorture run --vm --perf ./treacherous-perf --json out.json \
		mode/at-exit/{compress,aio,threads,pipe} live/nested-exits/stalled system/scope/all
	assert_failure 1
	assert_json out.json '[.cases[] | [.name, (.findings | map(select(.known_bug == null).kind))]] == [
		["live/nested-exits/stalled", []], ["mode/at-exit/compress", ["kernel-warning"]],
		["mode/at-exit/aio", ["crash"]], ["mode/at-exit/threads", ["hang"]],
		["mode/at-exit/pipe", []], ["system/scope/all", []]]'
	assert_json out.json '[.cases[] | select(.verdict != "fail")] |
		all(.reported_lost > 0 and .emitted == .recorded + .reported_lost)'
	grep -q 'Kernel panic' perftorture-results/mode_at-exit_aio.1/console.log
	perftorture verify perftorture-results/mode_at-exit_compress.1/recording/perf.data
	grep -q -e --vm perftorture-results/mode_at-exit_compress.1/rerun.sh
}

@test "no QEMU outlives a harness that gets SIGKILL" {
	need_guests
	perftorture run --vm >/dev/null 3>&- &
	harness=$!
	await qemu_under "$harness"
	kill -KILL "$harness"
	await all_gone "$qemu"
}

@test "a missing QEMU gets one clear message" {
	run env PATH=/nonexistent "$BUILD/perftorture" run --vm
	assert_failure 64
	assert_output --regexp '^perftorture: a guest needs qemu-system-[a-z0-9_]+, which is not on PATH; install [a-z0-9-]+$'
}

@test "a wrong KERNEL gets one clear message" {
	need_guests
	echo 'not a kernel' >notes.txt
	for kernel in ./absent ./notes.txt; do
		run perftorture run --vm="$kernel"
		assert_failure 64
		assert_equal "${#lines[@]}" 1
		assert_output --partial "$kernel"
	done
}

@test "a kernel without 9p is refused, with the option that it lacks" {
	need_guests
	[[ $(uname -m) == x86_64 ]] || skip "the made-up tree is an x86 one"
	mkdir -p tree/arch/x86/boot
	{ head -c 514 /dev/zero && printf HdrS && head -c 4096 /dev/zero; } >tree/arch/x86/boot/bzImage
	grep -v CONFIG_9P_FS "$ROOT/harness/vm/kernel.config" >tree/.config
	run perftorture run --vm=tree
	assert_failure 64
	assert_equal "${#lines[@]}" 1
	assert_output --partial CONFIG_9P_FS
}
