#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# bpftrace and the libbpf example, in guests. Emulated, they take minutes, so they wait to be asked for.

load common

asked_for() {
	[[ -n ${PERFTORTURE_TEST_BPF-} ]] || skip 'set PERFTORTURE_TEST_BPF=1, after ci/setup bpf vm and make examples'
}

# judge DESCRIPTION CASE
judge() {
	asked_for
	run perftorture run --vm --recorder "$1" --json out.json "$2"
}

# watch_bpftrace PAGES WRITES [OPTION]...: with no description, on a program that is not ours.
watch_bpftrace() {
	asked_for
	run perftorture watch --vm --json out.json "${@:3}" -- env BPFTRACE_PERF_RB_PAGES="$1" bpftrace \
		-e 'tracepoint:syscalls:sys_enter_write /pid == cpid/ { printf("%d\n", args->count); }' \
		-c "/bin/dd if=/dev/zero of=/dev/null bs=1 count=$2 status=none"
}

balances() {
	assert_success
	assert_json out.json '.cases[0] | .verdict == "pass" and .reported_lost > 0 and .recorded > 0'
}

fails_with() {
	assert_failure 1
	assert_json out.json "any(.cases[0].findings[]; (.kind | test(\"$1\")) and .blame == \"recorder\")"
}

@test "bpftrace counts its loss" {
	judge "$ROOT/examples/bpftrace.ini" loss/stall/pingpong/attached
	balances
}

@test "bpftrace is watched, with rings that hold all its events" {
	watch_bpftrace 64 500
	assert_success
	assert_json out.json '.cases[0] | .verdict == "pass" and (.facts["owed-bytes"] | tonumber | . > 0 and . % 500 == 0)'
	assert_output --partial 'the kernel announced no loss'
}

@test "bpftrace does not pass while its rings overflow" {
	watch_bpftrace 1 100000 --fault stall
	assert_failure 4
	assert_output --regexp 'the kernel dropped (at least )?[1-9]'
}

@test "the libbpf example counts its loss, up to the target's end" {
	judge "$BUILD/examples/libbpf/recorder.ini" fault/stop/target-exit
	balances
}

@test "a copy that prints the event id as the lost count fails" {
	judge "$BUILD/examples/libbpf-id-as-count/recorder.ini" loss/moment/start/attached
	fails_with loss
}

@test "a copy that drops what is left when the target hangs up fails" {
	judge "$BUILD/examples/libbpf-no-last-read/recorder.ini" fault/stop/target-exit
	fails_with silent-loss
}

@test "a copy that misreads a record at the end of the ring fails" {
	judge "$BUILD/examples/libbpf-straddle/recorder.ini" loss/moment/start/attached
	fails_with 'corrupt|duplicate'
}
