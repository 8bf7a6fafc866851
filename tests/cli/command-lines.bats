#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# exec reads a command line as perf does, and a mistake in one is never a finding.

load common

RECORD=(perf record -B -N --no-bpf-event)

judge() {
	run perftorture exec --events 6000 --json out.json "$@"
}

assert_all_counted() {
	assert_success
	assert_json out.json '.cases[0] | .emitted == 6000 and .recorded + .reported_lost >= 6000'
}

# assert_refused TEXT COMMAND...
assert_refused() {
	run -64 perftorture exec --events 600 -- "${@:2}"
	assert_output --partial "$1"
	refute_output --partial silent-loss
}

@test "an abbreviated --overwrite is judged as snapshots" {
	need perf-events perf
	judge -- "${RECORD[@]}" --overw --mmap-p 1 '{events}' -p '{pid}' -o '{output}'
	assert_success
	assert_json out.json '.cases[0] | .recorded > 0 and .recorded < .emitted and (.notes | any(test("overwrite")))'
}

@test "perf's own options may come first, and short ones in a bundle" {
	need perf-events perf
	judge --fault stall -- perf --no-pager record --no-bpf-event -BNm4 '{events}' -p'{pid}' -o'{output}'
	assert_all_counted
}

@test "perf stat needs no -o, and a count that it gets wrong is found there too" {
	need perf-events perf
	judge -- perf stat '{events}' -p '{pid}'
	assert_all_counted
	# shellcheck disable=SC2016 # the wrapper expands these
	wrapper '[[ $* == *" -x; "* ]] && trap : INT &&' \
		'{ perf "$@" 2>"$TMPDIR/said"; sed -E "s/^[0-9]+;/7;/" "$TMPDIR/said" >&2; exit 0; }'
	judge --no-blame --perf ./wrapper -- perf stat '{events}' -p '{pid}'
	assert_failure 1
	assert_json out.json '.cases[0] | .recorded == 7 and .findings[0].kind == "silent-loss"'
}

@test "perf stat record is perf stat" {
	need perf-events perf
	judge -- perf stat record '{events}' -o '{output}' -p '{pid}'
	assert_all_counted
	assert_json out.json '.cases[0].facts.tool == "stat"'
}

@test "what perf says under -v is no error" {
	need perf-events perf
	judge -- "${RECORD[@]}" -v '{events}' -p '{pid}' -o '{output}'
	assert_all_counted
}

@test "--kcore records every CPU, and so is not run unasked" {
	need perf-events perf
	judge -- "${RECORD[@]}" --kcore '{events}' -p '{pid}' -o '{output}'
	assert_failure 4
	assert_output --partial --intrusive
}

@test "a scenario's config reaches perf, and a slip in it is refused" {
	need perf-events perf
	printf 'events = 600\nconfig = record.build-id=nonsense\n' >bad-value.ini
	run -1 perftorture replay --no-blame bad-value.ini
	assert_output --partial record.build-id
	printf 'config = aio=2\n' >no-section.ini
	run -64 perftorture replay no-section.ini
	assert_output --partial "config takes SECTION.KEY=VALUE, not 'aio=2'"
}

@test "-t takes {tid}" {
	need perf-events perf
	judge --fault stall -- "${RECORD[@]}" -m 4 '{events}' -t '{tid}' -o '{output}'
	assert_all_counted
	assert_refused '{tid}' "${RECORD[@]}" '{events}' -t '{pid}' -o '{output}'
}

@test "a command after -p only sets a time, and without it is all that perf records" {
	need perf-events perf
	judge --fault stall -- "${RECORD[@]}" -m 4 '{events}' -p '{pid}' -o '{output}' -- sleep 600
	assert_all_counted
	judge --fault stall -- sh -c 'trap : INT; perf record -BN --no-bpf-event -m 4 {events} -p {pid} -o {output} sleep 600; :'
	assert_all_counted
	assert_refused "only 'sleep'" "${RECORD[@]}" '{events}' -o '{output}' -- sleep 1
	refute_output --partial 'whole machine'
}

@test "a time that runs out before the workload does is no finding" {
	need perf-events perf
	run perftorture exec --events 3M --json out.json -- "${RECORD[@]}" -m 4 '{events}' -p '{pid}' -o '{output}' -- sleep 0.05
	assert_json out.json '.cases[0].verdict | . != "fail" and . != "broken"'
}

@test "perf sched and perf lock record the whole machine, and so are not run unasked" {
	need perf-events perf
	# shellcheck disable=SC2016 # the wrapper expands these
	wrapper '[[ $1 == sched || $1 == lock ]] && exit 1'
	for tool in sched lock; do
		run -4 perftorture exec --perf ./wrapper -- perf "$tool" record '{events}' -o '{output}' -- '{workload}'
		assert_output --partial 'whole machine'
	done
}

assert_judged_by_rings() {
	run perftorture exec --events 200k --json out.json -- "$@"
	assert_success
	assert_json out.json '.cases[0] | .recorded > 0 and (.facts["compared-bytes"] | tonumber) > 0
		and any(.notes[]; test("judged by its rings"))'
}

@test "a command that records no stamped event is judged by its rings" {
	need perf-events perf tap
	assert_judged_by_rings perf record -F 999 -g -p '{pid}' -o '{output}'
	assert_judged_by_rings sh -c 'exec perf record -BN --no-bpf-event -e cpu-clock:u -p {pid} -o {output}'
	run -1 perftorture exec --events 200k -- damage ip 3 "${RECORD[@]}" -e cpu-clock:u -p '{pid}' \
		-o '{output}' --control '{control}'
	assert_output --regexp 'corrupt: .*at its byte 8, where ring'
}

@test "so is one that hides its events in a script" {
	need perf-events perf tap
	# shellcheck disable=SC2016 # the script expands these
	printf '%s\n' '#!/bin/sh' 'exec perf record -BN --no-bpf-event -e cpu-clock:u -p "$1" -o "$2"' >script
	chmod +x script
	assert_judged_by_rings ./script '{pid}' '{output}'
}

@test "one that has no rings to compare is told that it lacks the stamped event" {
	need perf-events perf
	assert_refused '{events}' perf stat -p '{pid}'
	assert_refused '{events}' "${RECORD[@]}" --overwrite -e cpu-clock:u -p '{pid}' -o '{output}'
}

@test "an option that perf does not have, or a value that it refuses, is the user's mistake" {
	need perf-events perf
	assert_refused --no-such-option "${RECORD[@]}" --no-such-option '{events}' -p '{pid}' -o '{output}'
	assert_refused ambiguous "${RECORD[@]}" --switch '{events}' -p '{pid}' -o '{output}'
	assert_refused 'refuses the command line' "${RECORD[@]}" -e 'no/such=/event' '{events}' -p '{pid}' -o '{output}'
}
