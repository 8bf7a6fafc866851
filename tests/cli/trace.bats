#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# perf trace is held against a script of system calls.

load common
load spoil

keep() {
	need perf tracepoints libtraceevent
	run perftorture run "$1" --keep --out kept
	((status != 4)) || skip "this machine has no tracepoints for single system calls"
	((status == 0))
}

@test "each untrue part of a line fails, whatever bugs are known" {
	keep trace/calls/tasks
	while read -r wrong rule; do
		judge_spoiled kept/trace* calls.out "$rule"
		assert_wrong "$wrong"
	done <<-'END'
		value s/MADV_RANDOM/MADV_NORMAL/
		no-names s/MADV_RANDOM/1/
		left-out s/, behavior: MADV_RANDOM//
		extra-argument s/MADV_RANDOM/&, more: 1/
		result /madvise/ s/= 0/= 1/
		extra /gettid/p
		absent /getppid/d
		comm s/thread-1/thread-2/
		no-task s,^([^:]*: )[^/]*/[0-9]+ ,\1,
		stranger /gettid/ s,/[0-9]+ ,/1 ,
		duration /madvise/ s/[(] *[0-9.]+ ms/(99999999.000 ms/
		time /madvise/ s/^ */99999999/
	END
}

@test "each untrue figure of a summary fails" {
	keep trace/summary/with-calls
	while read -r wrong rule; do
		judge_spoiled kept/trace* calls.out "$rule"
		assert_wrong "$wrong"
	done <<-'END'
		calls /^ +nanosleep/ s/ 4 +0 / 4 1 /
		calls-lost /^ +nanosleep/d
		times /^ +nanosleep/ s/[0-9.]+( +[0-9.]+%)/9999.000\1/
		deviation /^ +nanosleep/ s/[0-9.]+%/0.01%/
		comm s/^ actor [(]/ other (/
	END
}

@test "a perf that leaves a file or an error line fails" {
	need perf tracepoints libtraceevent
	for line in ': >stray' 'echo "Failed to read something" >&2'; do
		# shellcheck disable=SC2016 # the wrapper expands it
		wrapper "[[ \$1 != trace ]] || $line"
		run -1 perftorture run --perf ./wrapper --no-blame trace/calls/plain
		[[ $output == *abort:* ]]
	done
}

@test "a perf with BPF programs is kept from loading them, even to read a recording" {
	need perf tracepoints libtraceevent
	own=$(grep Seccomp_filters /proc/self/status) || skip "this kernel does not count filters"
	wrapper "[[ \$* != version*options ]] || { perf \"\$@\" | grep -v bpf_skeletons; echo ' bpf_skeletons: [ on  ]'; exit; }
		[[ \$* != trace*--output* ]] || grep Seccomp_filters /proc/self/status >>'$PWD/filters'"
	run -0 perftorture run --perf ./wrapper trace/calls/plain trace/calls/recorded
	(($(wc -l <filters) >= 2))
	run -1 grep -x "$own" filters
}

@test "an option whose effect is unknown is refused" {
	printf '%s\n' 'format = 1' '[scenario]' 'trace-script = plain' 'options = --sched' >odd.ini
	run -64 perftorture replay odd.ini
	[[ $output == *"perf trace --sched"* ]]
}
