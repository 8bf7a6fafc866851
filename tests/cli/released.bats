#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What users stored with an earlier release still opens, and works.

load common

STORED=$ROOT/tests/released/1
SECOND=$ROOT/tests/released/2

@test "results are rendered and compared, and saved again with every field" {
	run -1 perftorture report "$STORED/results.json" --json again.json --html page.html
	assert_line '# Totals: pass:1 fail:1 xfail:1 xpass:0 skip:1 error:0'
	grep -q 'events gone with no count: 3' page.html
	# shellcheck disable=SC2016 # jq's variables
	run -0 jq -c --slurpfile new again.json \
		'. as $old | [paths(type != "object" and type != "array") | select(. as $at | ($old | getpath($at)) != ($new[0] | getpath($at)))]' \
		"$STORED/results.json"
	assert_output '[]'
	run -0 perftorture report --compare "$STORED/results.json" again.json
	assert_line '0 broke, 0 fixed; 3 judged in both runs'
}

@test "a scenario's command gets its words byte for byte" {
	need perf-events perf
	WORD=$PWD/word run -0 perftorture replay "$STORED/scenario.ini" --json out.json
	assert_json out.json '.cases[0] | .name == "exec" and .recorded == 300'
	# shellcheck disable=SC2016 # nothing may expand it
	cmp word <(printf %s $'a ; b # c it\'s "q" back\\slash \\x0a $(x) caf\xc3\xa9 \xe9\r\nsecond line')
}

@test "a ledger is reconciled with its recording" {
	run -0 perftorture verify "$STORED/perf.data" --ledger "$STORED/ledger"
	assert_line '50 emitted = 50 recorded + 0 reported lost'
}

@test "a kept failure's script shows it again" {
	need libperf perf-events perf
	cp -r "$STORED/failure" .
	sed -i "s|/tmp/example/perftorture|perftorture|; s|/tmp/example/out3/replay.1|failure|; s|/usr/bin/perf|perf|" \
		failure/rerun.sh
	run -1 failure/rerun.sh --no-blame --json out.json
	assert_json out.json '.cases[0] | .findings[0].kind == "silent-loss" and .facts.faults == "stall"'
}

@test "a kept failure does not get in the way of the results beside it" {
	cp -r "$STORED/failure" "$STORED/results.json" .
	run -1 perftorture report .
	assert_line '1..4'
}

@test "a description still judges its tool" {
	need libperf perf-events
	(($(getconf PAGESIZE) == 4096)) || skip "the stored scenario overflows its one page only if that has 4 KB"
	run -0 perftorture replay "$STORED/failure/scenario.ini" --recorder "$STORED/profile.ini" --json out.json
	assert_json out.json '.environment.recorder == "stored # profile" and (.cases[0] | .verdict == "pass" and .reported_lost > 0)'
}

@test "every line of the line protocol is understood" {
	need perf-events
	cp "$STORED/failure/recording/lines" .
	printf '%s\n' "command = sh -c 'cat {here}/lines; echo up >&2; read -r quit' {pid}" 'ready = up' \
		'stop-keys = q' 'carriers = fault' 'can = totals' >tool.ini
	echo 'events = 200' >s.ini
	# The stamps are those of another run, so only the count of loss can be this one's.
	run -1 perftorture replay s.ini --recorder tool.ini --no-blame --json out.json
	assert_json out.json '.cases[0] | .reported_lost == 96 and all(.findings[]; .kind != "parse-error")'
}

@test "a list of known bugs still excuses what it did" {
	need perf-events perf tracepoints
	run -0 perftorture run --no-known-bugs --known-bugs "$STORED/known-bugs.ini" --no-blame --json out.json \
		fault/disk-full/plain attach/record/first/after-member-last-cpu attach/afterwards/filter \
		mode/pairs/pipe+overwrite/stalled/plain mode/pairs/aio+overwrite/stalled/plain
	assert_json out.json 'any(.cases[]; .verdict == "xfail")'
}

@test "kept folders of every kind recheck to the verdict and findings that they had" {
	local judgement='{verdict, emitted, recorded, findings: [.findings[] | {kind, message, known_bug_name}] | sort}'

	for folder in "$SECOND"/kept/*/; do
		run env PATH=/nonexistent "$BUILD/perftorture" recheck "$folder" --json out.json
		assert_equal "$folder $(jq ".cases[0] | $judgement" out.json)" "$folder $(jq "$judgement" "$folder/result.json")"
	done
}

@test "such a folder's own checksums still show damage" {
	cp -r "$SECOND/kept/profile" .
	sed -i 's/leaf/lief/' profile/script.out
	run -64 perftorture recheck profile
	assert_output --partial 'script.out is missing, cut short or damaged'
}

@test "a bug's letter in stored results becomes its name" {
	run -0 perftorture report "$SECOND/results.json" --json again.json
	assert_json again.json '.cases[0].findings[0].known_bug == "drop-filter-leak" '
	jq 'del(.cases[].findings[].known_bug_name)' "$SECOND/results.json" >first.json
	run -0 perftorture report first.json
	assert_output --partial '(known bug drop-filter-leak'
}

@test "stored lists match facts that have since changed their names, and no more than before" {
	for list in "$STORED" "$SECOND"; do
		for bug in ring-reread full-disk drop-lost-counts; do
			run -0 perftorture recheck "$ROOT/tests/kept/$bug" --no-known-bugs --known-bugs "$list/known-bugs.ini"
		done
		run -1 perftorture recheck "$ROOT/tests/kept/torn-stamp" --no-known-bugs --known-bugs "$list/known-bugs.ini"
	done
	run -0 perftorture recheck "$SECOND/kept/profile" --no-known-bugs --known-bugs "$SECOND/known-bugs.ini"
	for row in '0 options = *compression-level= mmap-pages=16K*' '1 options = *aio=*' '0 carrier = fault' \
		'1 carrier != fault' '0 how = nothing is* | caches of *' '1 how = caches of *' '0 files-overwritten = no'; do
		printf '%s\n' '[mine]' 'letter = X' 'description = mine' 'kind = ignored-option' "when = ${row#* }" >mine.ini
		run "-${row%% *}" perftorture recheck "$SECOND/kept/ignored-options" --known-bugs mine.ini
	done
}
