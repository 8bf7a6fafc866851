# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
#
# The suites of `perf test` that are about recording. They record the whole machine,
# so they run in a guest. It needs lib/fixes.sh.

readonly IN_GUEST=${PERFTORTURE_IN_GUEST:-${CI_DIR%/*}/build/tests/tools/in-guest}
readonly RECORDING_SUITES='PERF_RECORD_|mmap interface|backward ring|exit events|keep tracking|sched_switch|build id cache|perf header|pipe recording|Zstd|perf record (tests|sideband)|weak terms'
# A sound perf gets this long for a suite, and a changed one twice that.
readonly SUITE_SECONDS=120

# suites__run PERF SECONDS STOP NUMBER...: prints "NUMBER Ok|Skip|FAILED" for each, up to the
# first whose result is STOP.
suites__run() {
	# shellcheck disable=SC2016 # for the guest's shell
	local script='
		cd "$TMPDIR" && mkdir bin && cp "$1" bin/perf
		export HOME=$PWD PATH=$PWD/bin:$PATH
		for suite in "${@:4}"; do
			timeout -k 5 "$2" perf test -S "$suite" &>said && result=Skip || result=FAILED
			if grep -q ": FAILED" said; then
				result=FAILED
			elif [[ $result == Skip ]] && grep -q ": Ok$" said; then
				result=Ok
			fi
			echo "$suite $result"
			[[ $result != "$3" ]] || break
		done'

	[[ -x $IN_GUEST ]] || die "$EX_UNAVAILABLE" "$IN_GUEST is not built: run make test-programs"
	"$IN_GUEST" --vm="$FIXES_SERIES" env PERF_EXEC_PATH="$(suites__home)" bash -c "$script" bash "$@" </dev/null ||
		die "$EX_SOFTWARE" "the guest did not finish"
}

suites__home() {
	echo "$("$CI_DIR/kernel-source" "$FIXES_SERIES")/tools/perf"
}

# suites__that_pass PERF: prints "NUMBER: TITLE" for each.
suites__that_pass() {
	local numbers

	PERF_EXEC_PATH=$(suites__home) "$1" test list 2>&1 | sed -En 's/^ *([0-9]+: )/\1/p' |
		grep -E "$RECORDING_SUITES" >"$SCRATCH/listed"
	mapfile -t numbers < <(cut -d: -f1 "$SCRATCH/listed")
	suites__run "$1" $SUITE_SECONDS - "${numbers[@]}" | sed -n 's/^\([0-9]*\) Ok$/^\1: /p' >"$SCRATCH/passed"
	grep -f "$SCRATCH/passed" "$SCRATCH/listed" || die "$EX_SOFTWARE" "no suite of perf test passes on a sound perf"
}

# suites__first_failure PERF LIST: prints the line of that list, if one of its suites fails.
suites__first_failure() {
	local numbers

	mapfile -t numbers < <(cut -d: -f1 "$2")
	suites__run "$1" $((2 * SUITE_SECONDS)) FAILED "${numbers[@]}" >"$SCRATCH/ran"
	sed -n 's/^\([0-9]*\) FAILED$/^\1: /p' "$SCRATCH/ran" | grep -f - "$2" || true
}
