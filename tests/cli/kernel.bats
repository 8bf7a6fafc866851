#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Experiments on the kernel. ci/mutants has real defects.

load common

@test "experiments need no perf, and their evidence is judged alike later" {
	need tracepoints ptrace
	run -0 env PATH=/nonexistent "$BUILD/perftorture" run kernel/lost kernel/wakeup --keep --json out.json
	assert_json out.json '[.cases[].verdict] == ["pass", "pass", "pass", "pass", "pass"]'
	run -0 perftorture recheck perftorture-results/kernel_lost.1
	assert_output --regexp '[1-9][0-9]+ measures were taken, on [1-9][0-9]+ events'
}

@test "a kernel's known bugs are excused with no perf too" {
	need tracepoints ptrace
	run -0 env PATH=/nonexistent "$BUILD/perftorture" run kernel/ioctl kernel/throttle --json out.json
	assert_json out.json 'all(.cases[].verdict; . == "pass" or . == "xfail")'
}

@test "a burst whose time another CPU charged is not held against the kernel" {
	need tracepoints ptrace
	[[ -z ${PERFTORTURE_GUEST-} ]] || skip 'a guest runs one CPU at a time'
	# On an idle machine, about one run in a hundred has such a burst.
	run -0 perftorture run kernel/throttle --repeat 300 --json out.json
	assert_json out.json 'all(.cases[].verdict; . == "pass" or . == "xfail")'
}

@test "the mail for a failed experiment speaks of no recorder's command or promises" {
	need tracepoints ptrace
	run perftorture run kernel/ioctl/refresh --no-known-bugs
	((status)) || skip 'this kernel does not have the bug tracepoint-stays-stopped'
	run -0 cat perftorture-results/kernel_ioctl_refresh.1/report.txt
	assert_line --regexp '^  Linux [0-9]'
	assert_output --partial 'The experiment "refresh"'
	assert_output --partial 'kernel-abi: '
	refute_output --regexp 'Command:|The recorder|emitted ='
}

@test "what could crash a kernel stays out of this one, even with --intrusive" {
	[[ -z ${PERFTORTURE_GUEST-} ]] || skip 'this is a guest'
	need tracepoints
	run -4 perftorture run --level full --intrusive kernel/groups kernel/teardown kernel/locked-memory
	assert_output --partial 'run with --vm'
}

@test "an experiment takes nothing of a recorder's, and a misspelt one is named" {
	echo 'experiment = refesh' >s.ini
	run -64 perftorture replay s.ini
	assert_output --partial refresh
	printf 'experiment = lost\nfaults = stall\n' >s.ini
	run -64 perftorture replay s.ini
	assert_output --partial 'has no recorder'
	echo 'tool = kernel' >s.ini
	run -64 perftorture replay s.ini
	assert_output --partial 'go together'
}
