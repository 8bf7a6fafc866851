#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Exit 0 means that the tool was judged: neither a known bug, nor a skip, nor a missing part passes.
# shellcheck disable=SC2016 # wrappers and jq expand these

load common
load results

# A list under which any spin, and any recording that cannot be read, is a known bug.
write_lenient_list() {
	printf '%s\n' 'format = 2' '[any]' 'description = any' 'kind = spin parse-error abort' \
		'case = *' >lenient.ini
}

@test "a known bug does not stand in for a path that was not reached" {
	need perf-events perf
	printf '%s\n' 'format = 1' 'carrier = page-fault' 'events = 300' 'ring = 1M' 'overflows = yes' >s.ini
	run -70 perftorture replay s.ini
	wrapper '[[ $1 != record || $2 == --list-opts ]] || echo "failed to write perf data" >&2'
	write_lenient_list
	run -70 perftorture replay s.ini --perf ./wrapper --known-bugs lenient.ini --json out.json
	assert_json out.json '.cases[0] | .verdict == "broken" and .findings[0].known_bug == "any"
		and (.reason | test("no ring overflowed"))'
	run -1 perftorture replay s.ini --perf ./wrapper --no-blame --json out.json
	assert_json out.json '.cases[0] | .verdict == "fail" and .unjudged.verdict == "broken"'
	assert_output --partial 'not judged: no ring overflowed'
}

@test "a perf that is only a stub is never judged, whatever the kernel's cases do" {
	need tracepoints ptrace
	printf '%s\n' '#!/bin/sh' 'echo "WARNING: perf not found for kernel 6.8.0" >&2' 'exit 2' >stub
	chmod +x stub
	run -4 perftorture run --perf ./stub kernel/lost basic/tiny --json out.json
	assert_json out.json 'any(.cases[]; .verdict == "pass") and any(.cases[]; .verdict == "skip")'
	run -4 perftorture report out.json --markdown -
	assert_output --partial 'the recorder was never judged'
	run -0 perftorture run --perf ./stub kernel/lost
}

@test "nor does it pass a comparison, or hide among other runs" {
	save sound.json 'c("kernel/a"; "pass"), c("loss/a"; "pass")' '{perf_version: "6.1"}'
	save stub.json 'c("kernel/a"; "pass"), skipped("loss/a")'
	run -4 perftorture report --compare sound.json stub.json
	run -4 perftorture report --compare stub.json sound.json
	run -4 perftorture report sound.json stub.json
	run -0 perftorture report --compare sound.json sound.json
}

@test "a shard says which it is, and a report names those that are missing" {
	need perf-events perf
	for shard in 1 2 3; do
		run -0 perftorture run --level full 'basic/tiny/storm*' --carrier page-fault --repeat 3 --shard $shard/3 --json $shard.json
	done
	run -70 perftorture report 1.json
	assert_line 'Bail out! incomplete, without shards 2/3, 3/3'
	run -70 perftorture report 1.json 3.json --json odd.json --junit odd.xml
	assert_json odd.json '.missing_shards == "shard 2/3"'
	grep -q 'errors="1"' odd.xml
	run -0 perftorture report odd.json 2.json
	run -70 perftorture report --compare 1.json odd.json
	run -0 perftorture report --compare 1.json 1.json
}

@test "the shards of one perf do not fill in for those of another" {
	save 1.json 'c("a"; "pass")' '{perf_version: "6.1", shard: "1/2"}'
	save 2.json 'c("b"; "pass")' '{perf_version: "7.3", shard: "2/2"}'
	run -70 perftorture report 1.json 2.json
	assert_output --partial '2/2 of perf 6.1'
	assert_output --partial '1/2 of perf 7.3'
}

@test "only a race is put down to chance" {
	local bug='def bug($name; $race): c("a"; "xfail") +
		{findings: [{kind: "silent-loss", message: "5794 are gone", known_bug: $name, $race}]};'

	save clean.json 'c("a"; "pass")'
	save race.json "$bug"' bug("chancy"; true)'
	save certain.json "$bug"' bug("certain"; false)'
	run -0 perftorture report --compare clean.json race.json
	assert_output --partial 'as a race may'
	run -1 perftorture report --compare clean.json certain.json
	assert_line '  a: silent-loss (known bug certain): 5794 are gone'
	run -1 perftorture report --compare race.json certain.json
	run -0 perftorture report --compare certain.json clean.json
	assert_line --partial '0 broke, 1 fixed'
}

@test "a recorder that is stepped is judged only if it got through a pass" {
	need perf-events perf ptrace
	run -0 perftorture run basic/reread --json whole.json
	assert_json whole.json '.cases[0] | .verdict == "pass" and .emitted > 400 and .recorded == .emitted'
	printf '%s\n' 'faults = single-step' 'ring = 4K' 'events = 300' 'options = --no-buffering' >small.ini
	run -4 perftorture replay small.ini
	assert_output --partial 'SKIP the recorder did not write out a pass'
}
