#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A recorder in perf's place is asked only for what it can give.

load common

@test "the reference recorder passes the quick level" {
	need perf-events libperf
	run -0 perftorture run --recorder reference --json out.json
	assert_json out.json '.cases[] | select(.name == "tap/sideband") | .verdict == "skip"'
}

@test "a description is not asked for records of perf.data" {
	need libperf tracepoints
	printf '%s\n' 'carriers = syscall' 'can = children, order, totals, sideband' \
		'launch = perftorture reference --event {event} --field args --field id --filter id=={syscall} --pages {pages} -- {workload}' >tool.ini
	run -4 perftorture run --recorder tool.ini --no-blame tap/sideband
	assert_output --partial 'a description cannot claim'
}
