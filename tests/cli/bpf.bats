#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# bpftrace and the libbpf example, in guests. Emulated, they take minutes, so they wait to be asked for.

load common

# judge PROFILE CASE
judge() {
	[[ -n ${PERFTORTURE_TEST_BPF-} ]] || skip 'set PERFTORTURE_TEST_BPF=1, after ci/setup bpf vm and make examples'
	run perftorture run --vm --recorder "$1" --json out.json "$2"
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
	judge "$ROOT/profiles/bpftrace.ini" loss/stall/pingpong/attached
	balances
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
