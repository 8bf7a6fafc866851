#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# How a run goes through its cases: --jobs, --fail-fast, --keep and --carrier.

load common

FIRST=loss/moment/start/attached
SECOND=loss/moment/start/launched
# For a wrapper: it is asked to record, and not probed.
# shellcheck disable=SC2016 # the wrapper expands these
RECORDING='[[ $* == *recording/perf.data* ]]' ATTACHING='[[ $* == *recording/perf.data*" -p "* ]]'

need_room_for_two() {
	need perf-events perf
	[[ $(ulimit -l) == unlimited ]] || ((EUID == 0 || $(ulimit -l) >= 128 * $(getconf _NPROCESSORS_ONLN))) ||
		skip "with so little lockable memory, cases run one at a time"
}

@test "cases run side by side, and are reported in their order though the first ends last" {
	need_room_for_two
	# The first cannot begin until the second has been kept.
	wrapper "$ATTACHING && until [[ -e $(printf %q "$PWD")/out/${SECOND//\//_}.1/checksums ]]; do sleep 0.02; done"
	run -0 perftorture run --jobs 2 --keep --out out --perf ./wrapper --json out.json loss/moment/start
	assert_json out.json "[.cases[].name] == [\"$FIRST\", \"$SECOND\"]"
	assert_equal "$(grep -oE '^(ok [0-9]|# loss/[a-z/]*)' <<<"$output" | uniq)" "# $FIRST"$'\nok 1\n'"# $SECOND"$'\nok 2'
}

@test "one job and three print the same, for skips and failures too" {
	need perf-events
	for jobs in 1 3; do
		run -1 perftorture run --jobs "$jobs" --perf /bin/false --no-blame --out "out$jobs" loss/moment stat/counts system/scope
		grep -vE ': (command|evidence|again): ' <<<"$output" >"$jobs.tap"
	done
	grep -q SKIP 1.tap
	diff 1.tap 3.tap
	assert_equal "$(ls out1)" "$(ls out3)"
}

@test "a case that needs the machine has it alone" {
	need perf-events
	wrapper "$RECORDING || exec perf \"\$@\"" "cd $(printf %q "$PWD")" \
		'mkdir busy || touch crowded' 'perf version' 'rmdir busy' 'exit 1'
	printf 'exclusive = yes\n' >s.ini
	run -1 perftorture replay s.ini --repeat 12 --jobs 4 --perf ./wrapper --no-blame
	[[ ! -e crowded ]]
}

@test "--fail-fast stops at the first failure, and keeps nothing of later cases" {
	need perf-events
	for jobs in 1 3; do
		run -1 perftorture run --fail-fast --jobs "$jobs" --perf /bin/false --no-blame --out "out$jobs" \
			--json out.json loss/moment
		assert_json out.json '(.cases | map(.verdict)) == ["fail"] and .interrupted and .not_run > 0'
		assert_line --regexp '^Bail out! stopped at the first failure, with [0-9]+ cases not run$'
		refute_output --partial interrupted
		assert_equal "$(find "out$jobs" -mindepth 1 -maxdepth 1)" "$(jq -r '.cases[0].folder' out.json)"
		assert_equal "$(ls -A tmp)" ''
	done
}

@test "--fail-fast does not wait for a later case that hangs" {
	need_room_for_two
	wrapper "cd $(printf %q "$PWD")" "$ATTACHING && until [[ -s hung ]]; do sleep 0.02; done && exit 1" \
		"$RECORDING && echo \$\$ >hung && exec sleep 6000"
	PERFTORTURE_SLOWDOWN=20 run -1 timeout 120 perftorture run --fail-fast --jobs 2 --perf ./wrapper --no-blame loss/moment/start
	all_gone "$(<hung)"
}

@test "--fail-fast goes on past a skip and a known bug" {
	need perf-events
	printf '%s\n' '[mine]' 'description = quits' 'kind = abort' 'case = loss' >bugs.ini
	run -0 perftorture run --fail-fast --perf /bin/false --known-bugs bugs.ini --json out.json \
		attach/whole-machine loss/moment/start --level full
	assert_json out.json '(.interrupted | not) and .cases[0].verdict == "skip" and (.cases[-2:] | map(.verdict)) == ["xfail", "xfail"]'
}

@test "--keep keeps a pass, with no report to mail" {
	need perf-events perf
	run -0 perftorture run --keep --json out.json "$FIRST"
	folder=$(jq -r '.cases[0].folder' out.json)
	[[ -s $folder/recording/perf.data && ! -e $folder/report.txt ]]
	run -0 "$folder/rerun.sh"
}

@test "--carrier takes the place of each case's own" {
	need tracepoints perf
	for carrier in page-fault syscall-exit; do
		run -0 perftorture run --carrier "$carrier" --json out.json "$FIRST"
		assert_json out.json ".cases[0] | .facts.carrier == \"$carrier\" and .reported_lost > 0
			and (.command | contains(\"sys_enter\") | not)"
	done
}

@test "an unknown carrier and a bad number of jobs are refused" {
	run -64 perftorture run --carrier sycall
	assert_output --partial "did you mean 'syscall'"
	run -64 perftorture run --jobs many
	run -64 perftorture run --jobs -1
}
