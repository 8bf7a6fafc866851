#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load common

# A bats of its own, which inherits nothing from this one.
inner_bats() {
	env -i PATH="${PATH#*"$BATS_LIBEXEC":}:$BUILD" HOME="$HOME" TMPDIR="$TMPDIR" PERF="${PERF-}" \
		PERFTORTURE="$BUILD/perftorture" BATS_LIB_PATH="$ROOT/packaging/bats" "$BATS_ROOT/bin/bats" --tap "$@" 3>&-
}

@test "each helper passes, fails and skips when it should" {
	need perf perf-events
	local sound='run loss/stall/storm-faults/attached' dies="exec -- sh -c 'exit 3' '{pid}' '{output}'" body
	echo 'bats_load_library perftorture' >user.bats
	for body in \
		"perftorture_check $sound; perftorture_assert '.reported_lost > 0'" \
		"perftorture_expect abort $dies" \
		"perftorture_check run system/hotplug; false" \
		"perftorture_check $dies" \
		"perftorture_expect duplicate $dies" \
		"perftorture_expect abort $dies; perftorture_assert '.recorded > 0'" \
		"perftorture_assert true" \
		"perftorture_check run no-such-case" \
		"perftorture_check list"; do
		printf '@%s "case %d" {\n%s\n}\n' test $((++number)) "$body" >>user.bats
	done
	run -1 inner_bats user.bats
	assert_equal "$(grep -oE '^(not )?ok [0-9]+' <<<"$output" | xargs)" \
		"ok 1 ok 2 ok 3 not ok 4 not ok 5 not ok 6 not ok 7 not ok 8 not ok 9"
	assert_line --regexp '^ok 3 case 3 # skip .*--vm'
	assert_line "# expected a finding of the kind duplicate"
}

# example FILE MUTANT KIND. Building perf takes a minute, so only on request.
example() {
	[[ -n ${TEST_MUTANTS-} ]] || skip "set TEST_MUTANTS=1 to build perf with and without the bug"
	local sound mutant
	sound=$("$ROOT/scripts/build-perf" 6.12)
	mutant=$("$ROOT/ci/mutants" --build-only "$2" | grep -o '/.*')
	PERF=$sound run -0 inner_bats "$ROOT/packaging/bats/examples/$1.bats"
	refute_output --partial "# skip"
	PERF=$mutant run -1 inner_bats "$ROOT/packaging/bats/examples/$1.bats"
	assert_output --regexp "# exec: ($3): "
}

@test "the examples that need no guest pass on this perf" {
	need perf perf-events
	run -0 inner_bats "$ROOT"/packaging/bats/examples/{overwrite-snapshots,lost-count,group-leader}.bats
	assert_line 1..3
}

@test "the example of queued events catches its bug" {
	example queued-events nocopy 'parse-error|silent-loss|abort|crash'
}

@test "the example of overwrite snapshots catches its bug" {
	example overwrite-snapshots overwrite stale-snapshot
}

@test "the example of the lost count catches its bug" {
	need tracepoints
	example lost-count lost-overflow heap
}

@test "the example of the group leader catches its bug" {
	need tracepoints
	example group-leader nofds group-fd
}
