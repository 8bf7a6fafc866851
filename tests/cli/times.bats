#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# perf stat's times are held against the workload's own clocks.

load common

# spoiled PROGRAM: a perf whose counts go through that program of awk, with ";" between the fields.
spoiled() {
	# shellcheck disable=SC2016 # the wrapper expands these
	wrapper '[[ $* == "stat -o "* ]] && {' 'trap : INT; perf "$@"; status=$?' \
		"awk -F';' -v OFS=';' -v CONVFMT=%.2f -v OFMT=%.2f '$1 1' \"\$3\" >\"\$3.new\" && mv \"\$3.new\" \"\$3\"" 'exit $status; }'
}

@test "a sound perf passes, or shows only its known bugs" {
	need perf perf-events
	run -0 perftorture run times --json out.json
	assert_json out.json '.cases[] | select(.name == "times/stat/task-clock") | .verdict == "pass"'
}

@test "a time that is too short, too long or absent fails, whatever bugs are known" {
	need perf perf-events
	# shellcheck disable=SC2016 # awk's fields
	for row in 'task-clock /task-clock/ { $1 *= 0.9 }' 'task-clock /task-clock/ { next }' \
		'duration_time /duration_time/ { $1 = 1 }' 'system_time /system_time/ { $1 = 1e12 }' 'user_time /user_time/ { $1 = 1 }'; do
		spoiled "${row#* }"
		run perftorture run --perf ./wrapper --no-blame times/stat/launched --json out.json
		((status != 4)) || skip "this perf has no user_time"
		assert_json out.json ".cases[0] | .verdict == \"fail\" and any(.findings[]; .facts.wrong == \"${row%% *}\" and .known_bug == null)"
	done
}
