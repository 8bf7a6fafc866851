#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A perf is judged by what it does, whatever it calls itself, and whatever else it warns of.
# shellcheck disable=SC2016 # the wrappers expand these

load common

RED_HAT=5.14.0-503.el9.x86_64

# labelled VERSION [LINE...]: ./wrapper is a perf that gives that version, and runs those lines.
labelled() {
	need perf-events perf
	wrapper "[[ \$1 == version ]] && { perf \"\$@\" | sed 's/^perf version .*/perf version $1/'; exit; }" "${@:2}"
}

replay() {
	printf '%s\n' 'carrier = page-fault' 'events = 3000' "$@" >s.ini
	run perftorture replay s.ini --perf ./wrapper --no-blame --keep --out kept --json out.json
}

# assert_verdict VERDICT: of the run, and of a recheck that has no perf to ask.
assert_verdict() {
	assert_json out.json ".cases[0].verdict == \"$1\""
	rm wrapper
	run perftorture recheck kept/* --json again.json
	assert_json again.json ".cases[0].verdict == \"$1\""
	rm -r kept
}

# As affinity-per-thread does, which came with 6.2. The first crashes for the case alone.
CRASHES_ONCE='[[ $* == *--affinity* ]] && { [[ $* == *--control* ]] && kill -SEGV $$; exec perf "${@/--affinity=cpu/-q}"; }'
CRASHES='[[ $* == *--affinity* ]] && kill -SEGV $$'

@test "a bug from after its version is known if the reproducer shows it" {
	for version in "$RED_HAT" 6.1.1; do
		labelled "$version" "$CRASHES"
		replay 'options = --per-thread --affinity=cpu'
		assert_json out.json '.cases[0].facts["bugs-shown"] == "affinity-per-thread"'
		assert_verdict xfail
	done
}

@test "and is a new failure if it does not" {
	for version in "$RED_HAT" 6.1.1; do
		labelled "$version" "$CRASHES_ONCE"
		replay 'options = --per-thread --affinity=cpu'
		assert_verdict fail
	done
}

# A case that shows stat-last-run, which 6.12 fixed.
last_run() {
	perftorture bugs stat-last-run --try | grep -q '^stat-last-run  *shows' ||
		skip "this perf does not have stat-last-run"
	labelled "$@"
	replay 'tool = stat' 'options = -r 3' 'seed = 1'
}

@test "a bug whose fix was backported excuses nothing" {
	last_run "$RED_HAT"
	assert_verdict xfail
	# The reproducer sees no trace of the bug.
	last_run "$RED_HAT" '[[ $* == *"-r 2 -- "*/mark ]] && set -- "${@/#2/1}"'
	assert_json out.json '.cases[0].facts["bugs-absent"] == "stat-last-run"'
	assert_verdict fail
}

@test "a bug that is back in a version with its fix fails, though the reproducer shows it" {
	last_run 6.12.0-55.el10.x86_64
	assert_verdict fail
}

@test "a release that has the bug is not made to run the reproducer" {
	last_run 6.1.1
	assert_json out.json '.cases[0].facts | has("bugs-shown") | not'
	assert_verdict xfail
}

@test "what a perf can do is used, though its version is too old for it" {
	need lost-counts
	labelled "$RED_HAT"
	replay 'ring = 4K' 'faults = stall@end'
	assert_success
	assert_json out.json '.cases[0].reported_lost > 0'
	labelled 5.10.1
	replay
	grep -q '"takes_pings":true' kept/*.2/evidence.jsonl || fail "it was not pinged"
}

@test "and so is what a kernel can do" {
	need tracepoints ptrace
	run perftorture run kernel/exec/remove
	((status != 4)) || skip "this kernel has no remove_on_exec"
	run -0 setarch --uname-2.6 perftorture run kernel/exec/remove --json out.json
	assert_json out.json '(.environment.kernel | startswith("2.6")) and .cases[0].verdict == "pass"'
}

WARNS='[[ $1 == record ]] && echo "Could not find the moon; going on without it" >&2'

@test "a warning that it gives in a good run too is not why it failed" {
	labelled 6.1.1 "$WARNS" '[[ $* == *--control* ]] && exit 3'
	replay
	assert_json out.json '.cases[0].findings[0].facts.said == "nothing"'
	labelled 6.1.1 "$WARNS" '[[ $* == *--control* ]] && echo "cannot go on" >&2 && exit 3'
	replay
	assert_json out.json '.cases[0].findings[0].facts.said == "cannot go on"'
}

@test "but what it says whenever it fails is" {
	labelled 6.1.1 '[[ $1 == record ]] && echo "cannot go on" >&2 && exit 3'
	replay
	assert_json out.json '.cases[0].findings[0].facts.said == "cannot go on"'
}

@test "a known bug is recognised where the kernel's symbols are hidden" {
	need tracepoints perf ptrace
	local confined=(setpriv '--bounding-set=-syslog' --inh-caps=-all)

	"${confined[@]}" true || skip "CAP_SYSLOG cannot be dropped"
	run -0 "${confined[@]}" perftorture run attach/record/first/after-member-last-cpu --no-blame
}
