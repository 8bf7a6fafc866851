#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The kernel functions that perf names are held against /proc/kallsyms.

load common

# spoiled READER PROGRAM: a perf whose reader's output goes through that program of awk, in which
# type[] has the type of each kernel symbol. That reader must fail, and no other.
spoiled() {
	need perf kernel-symbols
	cp /proc/kallsyms symbols
	wrapper "[[ \$1 == $1 ]] && {" \
		"perf \"\$@\" | awk 'NR == FNR { type[\$3] = \$2; next } $2 1' '$PWD/symbols' -" 'exit; }'
	run -1 perftorture run --perf ./wrapper --no-blame ksyms --json out.json
	assert_json out.json "[.cases[0].findings[].facts | [.reader, .wrong]] == [[\"$1\", \"kernel-symbol\"]]"
}

# shellcheck disable=SC2016 # awk's fields
@test "perf script fails if it misnames static functions, global ones, or a single sample" {
	spoiled script 'type[$2] == "t" { $2 = "schedule" }'
	spoiled script 'type[$2] == "T" { $2 = "[unknown]" }'
	spoiled script 'type[$2] == "t" && !done++ { $2 = $2 "x" }'
}

@test "perf report fails if it misnames functions or shows none, and again on a recheck" {
	spoiled report '{ sub(/\[k\] /, "[k] x") }'
	spoiled report '{ next }'
	run -1 perftorture recheck perftorture-results/ksyms_names.1
	assert_output --partial 'kernel functions misnamed'
}

@test "a sound perf passes, and only the sampled symbols are kept" {
	need perf kernel-symbols
	run -0 perftorture run ksyms --keep --json out.json
	assert_json out.json '.cases[0].verdict == "pass"'
	run -0 perftorture recheck perftorture-results/ksyms_names.1
	run -1 grep -rqw kernel_restart perftorture-results
}

@test "without samples in the kernel, it does not pass" {
	need perf kernel-symbols
	perftorture run ksyms --keep
	sed '/^select/s|/k$|/u|' perftorture-results/ksyms_names.1/scenario.ini >user.ini
	run perftorture replay user.ini --json out.json
	assert_json out.json '.cases[0].verdict == "broken"'
	assert_output --partial 'no samples were compared'
}

@test "it skips where the kernel's addresses are hidden" {
	need perf kernel-symbols
	unshare -m true || skip "this needs a mount namespace"
	sed 's/^[0-9a-f]*/0000000000000000/' /proc/kallsyms >hidden
	run unshare -m sh -c 'mount --bind hidden /proc/kallsyms && perftorture run ksyms --json out.json'
	assert_json out.json '.cases[0].verdict == "skip"'
	assert_output --partial 'shows no addresses'
}
