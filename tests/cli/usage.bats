#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Help, and the errors that a mistyped command line gets.

load common

# refused TEXT ARGUMENT...: exit code 64, with the text on standard error and nothing on output.
refused() {
	run --separate-stderr perftorture "${@:2}"
	assert_failure 64
	assert_output ""
	# shellcheck disable=SC2154 # run sets it
	[[ $stderr == *"$1"* ]] || fail "standard error lacks '$1': $stderr"
}

@test "every command in the overview has its own --help" {
	run perftorture --help
	assert_success
	commands=$(awk '/^  [a-z]/ { print $1 }' <<<"$output")
	for wanted in run list doctor exec verify workload replay; do
		grep -qx "$wanted" <<<"$commands"
	done
	for command in $commands; do
		run perftorture "$command" --help
		assert_success
		assert_line --index 0 --partial "Usage: perftorture $command"
	done
}

@test "a mistyped command, option, case, workload or fault is named, with the nearest match" {
	refused "did you mean 'verify'" verfiy
	refused "did you mean '--repeat'" run --repaet 3
	refused "did you mean 'loss/stall'" run loss/stal
	refused "did you mean 'churn'" workload chrun
	refused "did you mean 'stall'" exec --fault stal -- true '{output}' '{pid}'
	refused "add --level full" run mode/pairs
}

@test "a bad value is refused before anything runs" {
	refused "whole number" run --repeat many
	refused "needs a value" run --perf
	refused "I from 1 to N" run --shard 3/2
	refused "quick or full" run --level slow
	refused "from 1 to 1024" workload storm --threads 5000
	refused "cannot run the perf" run --perf ./absent
	refused "cannot write" run --json absent/out.json
	refused "cannot write to the results folder" run --out /dev/null/out
	refused "matches none" run loss --require nested
	refused "start, middle, end, all" exec --fault stall@never -- true '{output}' '{pid}'
	refused "go with --vm" run --vm-cpus 4
}

@test "exec refuses a command that it could not judge" {
	refused "command line" exec
	refused "cannot run 'no-such-recorder'" exec -- no-such-recorder '{output}' '{pid}'
	refused "{output}" exec -- true '{pid}'
	refused "writes to a pipe" exec --fault slow-pipe -- true '{output}' '{pid}'
}

@test "a scenario or a known-bug list with a mistake is refused by line" {
	printf 'format = 1\n\nthraeds = 2\n' >scenario.ini
	refused "scenario.ini:3: unknown key 'thraeds'; did you mean 'threads'" replay scenario.ini
	printf 'format = 2\n' >scenario.ini
	refused "newer than this perftorture" replay scenario.ini
	printf '[X]\ndescription = all of them\nkind = silent-loss\n' >bugs.ini
	refused "would excuse every such finding" run --known-bugs bugs.ini
}

@test "list says what each case tests and needs, and its names select cases" {
	run perftorture list live/nested-exits
	assert_success
	assert_line --index 0 --regexp '^# Nested exits'
	assert_line --regexp '^live/nested-exits/roomy +quick +needs .*nested-kvm'
	run perftorture list --names '*nested*' --level quick
	assert_line live/kvm/nested/m1
	refute_line live/kvm/exits/m1
}

@test "doctor gives a cure for each lack" {
	run perftorture doctor
	assert_line --regexp '^no +intrusive'
	assert_line --partial 'run with --vm, or allow it with --intrusive'
	assert_line --regexp '^[0-9]+ of the [0-9]+ quick cases can run here'
}
