#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A perf that is told one thing and does another loses no event, and must fail all the same.

load common

# assert_ignored OPTIONS FROM TO WORDS: a perf that takes the word FROM for TO is found out.
assert_ignored() {
	need perf-events perf
	local real
	real=$(command -v perf)
	cat >perf <<-EOF
		#!/usr/bin/env bash
		exec '$real' "\${@/#$2/$3}"
	EOF
	chmod +x perf
	printf '%s\n' 'threads = 1' 'pinned = yes' 'ring = 64K' 'events = 15000' 'phases = 40' \
		"options = $1" >told.ini
	run -1 perftorture replay told.ini --perf ./perf
	assert_output --partial "ignored-option: $4"
}

@test "another period is found out" {
	assert_ignored '--count=3 --no-period' --count=3 --count=4 '-c was given'
}

@test "another clock is found out" {
	assert_ignored '-k CLOCK_MONOTONIC_RAW' CLOCK_MONOTONIC_RAW CLOCK_MONOTONIC '-k was given'
}

@test "a smaller stack dump is found out" {
	need dwarf
	assert_ignored '--call-graph dwarf,64' dwarf,64 dwarf,32 '--call-graph was given'
}

@test "a size limit that comes early is found out" {
	assert_ignored --max-size=600K --max-size=600K --max-size=200K \
		'--max-size was given, but the recorder stopped before'
}

@test "a file that is switched early is found out" {
	assert_ignored --switch-output=600K --switch-output=600K --switch-output=300K \
		'--switch-output was given, but a file was ended before'
}
