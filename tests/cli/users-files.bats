#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# No command writes over, or removes, what is the user's.

load common

CASE=basic/roomy/storm/attached
RECORD=(perf record -q -B -N --no-bpf-event -e page-faults:u)

# spared FILE COMMAND...: the command is refused, and the file stays as it was.
spared() {
	cp "$1" before
	run -64 "${@:2}"
	assert_output --partial 'will not write'
	cmp "$1" before
}

results() {
	echo '{"format": 1, "environment": {}, "interrupted": false,
		"cases": [{"name": "a/b", "verdict": "pass"}]}' >"$1"
}

@test "verify writes over no recording, by any of its names" {
	echo PERFILE2 >p.data
	cp p.data q.data
	ln -s p.data soft
	ln p.data hard
	for name in p.data soft hard; do
		spared p.data perftorture verify p.data --json $name
		spared p.data perftorture verify --json $name q.data
	done
	mkdir folder
	touch empty folder/data.0
	spared empty perftorture verify empty --json empty
	spared folder/data.0 perftorture verify folder --json folder/data.0
}

@test "no option for results writes over a file of another kind, nor over an input" {
	results in.json
	echo '{"format": 1, "mine": true}' >mine
	for format in json junit html markdown; do
		spared mine perftorture report in.json --$format mine
		spared mine perftorture run "$CASE" --$format mine
		spared in.json perftorture report in.json --$format in.json
	done
	spared mine perftorture explore --runs 1 --json mine
	spared mine perftorture watch --json mine -- true
	perftorture report in.json --html page
	spared page perftorture report in.json --junit page
}

@test "earlier results and empty files are replaced" {
	results in.json
	for format in json junit html markdown; do
		touch $format
		perftorture report in.json --$format $format --label label-1
		perftorture report in.json --$format $format --label label-2
		grep -q label-2 $format
		run -1 grep label-1 $format
	done
	run -1 perftorture verify in.json --json verified
	run -1 perftorture verify in.json --json verified
}

@test "standard output and a step's summary are added to" {
	results in.json
	echo earlier | tee log >summary
	perftorture report in.json --json /dev/stdout >>log
	assert_equal "$(head -n 1 log)" earlier
	assert_json <(tail -n +2 log) '.cases[0].name == "a/b"'
	GITHUB_STEP_SUMMARY=$PWD/summary perftorture report in.json --markdown "$PWD/summary"
	assert_equal "$(head -n 2 summary | cut -d: -f1)" $'earlier\n## perftorture'
	perftorture report in.json --markdown >(cat >piped)
	await grep -q '^## perftorture' piped
}

@test "a recording that appears at the path of the results is kept" {
	need perf-events perf
	run -64 perftorture watch --json perf.data -- "${RECORD[@]}" -o perf.data -- true
	perftorture verify perf.data
}

@test "a workload replaces only its own ledger and libraries" {
	echo mine >mine
	spared mine perftorture workload storm --events 10 --ledger mine
	mkdir folder
	for name in lone trunk.so evidence.jsonl; do
		cp /bin/true folder/$name
		spared folder/$name perftorture workload profile --events 10 --folder folder
		rm folder/$name
	done
	for _ in 1 2; do
		perftorture workload profile --events 10 --folder folder --ledger ledger
	done
}

@test "the reference recorder replaces only its own recordings" {
	need perf-events libperf
	echo mine >mine
	spared mine perftorture reference --output mine -- true
	perftorture reference --output lines -- true
	perftorture reference --output lines -- true
}

@test "a replay of a watched command records elsewhere, with the perf that is asked for" {
	need perf-events perf
	perftorture watch --keep -- "${RECORD[@]}" -o perf.data -- true
	cp perf.data before
	wrapper 'echo "$*" >>calls'
	perftorture replay perftorture-results/watch.1/scenario.ini --perf ./wrapper
	cmp perf.data before
	assert [ ! -e perf.data.old ]
	grep -q 'page-faults:u .* -- true$' calls
}

@test "a watched script is not replayed beside a recording" {
	echo PERFILE2 >perf.data
	printf '%s\n' 'format = 1' '[scenario]' 'watch = yes' 'command = sh script' >s.ini
	run -64 perftorture replay s.ini
	assert_output --partial 'could write over the recording perf.data'
}

@test "the page's line to run a case again names the perf" {
	need perf-events perf
	wrapper
	perftorture run "$CASE" --perf ./wrapper --keep --html page.html
	grep -q "<dt>again</dt>.* --perf=[^ ]*/wrapper" page.html
}

@test "cache --clear leaves what only has the name of an entry" {
	export PERFTORTURE_CACHE=$PWD/cache
	local ours=cache/vm/kernel-6.1.0-x86_64-0123abcd folder
	mkdir -p $ours/modules
	touch $ours/image
	for folder in vm/{partial,kernel-mine-20240101} {perf,work,source,scripts}/0123456789abcdef apt; do
		mkdir -p "cache/$folder"
		touch "cache/$folder"/{apt.conf,image}
	done
	perftorture cache --clear
	assert [ ! -e $ours ]
	assert_equal "$(find cache -name image | wc -l)" 7
}
