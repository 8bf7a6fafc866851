#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# verify, on public recordings and on our own; and a workload alone.

load common

CORPUS=${PERFTORTURE_CORPUS-}

need_corpus() {
	[[ -n $CORPUS && -r $CORPUS/expected.tsv ]] || skip "no public recordings; set PERFTORTURE_CORPUS"
}

@test "every public recording gives its expected counts" {
	need_corpus
	checked=0
	while read -r file mode counts; do
		perftorture verify "$CORPUS/$file" --json - >out.json || [[ $file == sleep.compressed2.pipe.data ]]
		assert_equal "$file $(jq -r '[.form, (.records | .SAMPLE, .COMM, .MMAP, .MMAP2, .FORK, .EXIT | . + 0)] | @tsv' out.json)" \
			"$file $mode"$'\t'"$counts"
		checked=$((checked + 1))
	done < <(tail -n +2 "$CORPUS/expected.tsv")
	((checked > 20))
}

@test "perf's messages at the end of a pipe are named as the cause" {
	need_corpus
	run perftorture verify - --json out.json <"$CORPUS/sleep.compressed2.pipe.data"
	assert_failure 1
	assert_json out.json '(.valid | not) and .findings[0].kind == "parse-error" and (.findings[0].message | test("standard error"))'
}

@test "the kernel's own LOST_SAMPLES are reported" {
	need_corpus
	perftorture verify "$CORPUS/perf.data.lost_samples-4.4" --json out.json
	assert_json out.json '.format == 1 and .valid and .reported_lost == 2 and .findings == []'
}

@test "an empty or foreign file is a finding, and a missing one a usage error" {
	: >empty
	run perftorture verify empty
	assert_failure 1
	assert_output --partial 'empty'
	run perftorture verify "$BUILD/perftorture"
	assert_failure 1
	assert_output --partial 'offset 0'
	run perftorture verify absent
	assert_failure 64
}

@test "a workload recorded by hand is reconciled against its ledger" {
	need perf-events perf
	# Without the CPU in samples, a ring that was read twice cannot be told from other repeats.
	for workload in storm pingpong churn; do
		HOME=$PWD perf record -q -B -N --no-bpf-event -m 1 -e dummy:u -e page-faults/period=1/u -d --sample-cpu -o by-hand.data -- \
			perftorture workload "$workload" --carrier page-fault --events 5000 --threads 3 --ledger ledger
		run perftorture verify by-hand.data --ledger ledger --json out.json
		assert_json out.json '.emitted == 5000 and .recorded > 0 and .recorded + .reported_lost >= 5000
			and all(.findings[]; .facts.shape == "reread")'
	done
		perftorture workload storm --carrier page-fault --events 50000 --ledger other
	run perftorture verify by-hand.data --ledger other
	assert_failure 1
		# The other run's stamps lie in the same region, unless a sanitizer has taken that.
	assert_output --regexp 'corrupt|silent-loss'
}

@test "one damaged sample deep in a flood is found, whatever is wrong with it" {
	need tracepoints perf
	for row in tear:corrupt repeat:duplicate drop:silent-loss time:order thread:misattributed event:misattributed; do
		HOME=$PWD damage "${row%:*}" 700 perf record -q -B -N --no-bpf-event -m 1M -e raw_syscalls:sys_enter -o flood.data -- \
			perftorture workload storm --events 1000 --threads 1 --ledger ledger
		run -1 perftorture verify flood.data --ledger ledger --json out.json
		assert_json out.json "any(.findings[]; .kind | test(\"${row#*:}\"))"
	done
}

@test "a file that is long enough to be read ahead gives what its bytes give through a pipe" {
	need tracepoints perf
	HOME=$PWD perf record -q -B -N --no-bpf-event -m 32M -e raw_syscalls:sys_enter -o - -- \
		sh -c 'perftorture workload storm --events 200000 --threads 1 --ledger ledger >/dev/null' >long.data
	head -c 20000003 long.data >cut.data
	run -0 perftorture verify long.data --ledger ledger --json long.json
	assert_json long.json '.recorded == 200000'
	run -1 perftorture verify cut.data --json file.json
	run -1 perftorture verify - --json pipe.json < <(cat cut.data)
	assert_json file.json '.records.SAMPLE > 150000'
	diff file.json pipe.json
}
