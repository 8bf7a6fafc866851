#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The name of TMPDIR changes no verdict.

load common

@test "cases pass under a TMPDIR with an accent, spaces, quotes or a colon" {
	need perf-events perf
	for name in $'caf\303\251' "a b'c\"d:e"; do
		mkdir "$name"
		TMPDIR=$PWD/$name run -0 perftorture run --json out.json \
			profile/frames/fp/attached/file basic/roomy/storm-faults/attached attach/non-ascii
		assert_json out.json '[.cases[] | select(.name != "attach/non-ascii").verdict] | unique == ["pass"]'
		assert_equal "$(ls -A "$name")" ''
	done
}

@test "a program whose path is not ASCII shows the bug just where its reproducer does" {
	need perf-events perf
	run "$ROOT/bugs/maps-non-ascii/reproduce"
	((status <= 1)) || skip "$output"
	local shows=$status
	run "-$shows" perftorture run attach/non-ascii --no-known-bugs --no-blame
}
