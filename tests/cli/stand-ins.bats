#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A recorder in perf's place is asked only for what it can give.

load common

@test "the reference recorder passes the quick level" {
	need perf-events libperf
	run -0 perftorture run --recorder reference --json out.json
	assert_json out.json '.cases[] | select(.name == "tap/sideband") | .verdict == "skip"'
}
