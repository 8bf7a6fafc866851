# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
#
# The suites of `perf test` that are about recording. They record the whole machine,
# so they run in a guest. It needs lib/fixes.sh.

readonly IN_GUEST=${PERFTORTURE_IN_GUEST:-$ROOT/build/tests/tools/in-guest}
readonly RECORDING_SUITES='PERF_RECORD_|mmap interface|backward ring|exit events|keep tracking|sched_switch|build id cache|perf header|pipe recording|Zstd|perf record (tests|sideband)|weak terms'
# A sound perf gets this long for a suite, and a changed one twice that.
readonly SUITE_SECONDS=120

# suites__run SOUND CHANGED SECONDS NUMBER...: prints the numbers of those that SOUND passes.
# With a CHANGED perf that is not "-", it prints the first that this fails instead. Some suites
# fail by chance, so it must fail twice, and SOUND must pass before and after the second time.
suites__run() {
	# shellcheck disable=SC2016 # for the guest's shell
	local script='
		sound=$1 changed=$2 seconds=$3
		passes() {
			mkdir -p "$TMPDIR/home/bin" && cd "$TMPDIR/home" && cp --remove-destination "$1" bin/perf
			HOME=$PWD PATH=$PWD/bin:$PATH timeout -k 5 "$seconds" perf test -S "$suite" &>said &&
				grep -q ": Ok$" said && ! grep -q ": FAILED" said
		}
		for suite in "${@:4}"; do
			if [[ $changed == - ]]; then
				! passes "$sound" || echo "$suite"
			elif ! passes "$changed" && passes "$sound" && ! passes "$changed" && passes "$sound"; then
				echo "$suite"
				break
			fi
		done'

	[[ -x $IN_GUEST ]] || die "$EX_UNAVAILABLE" "$IN_GUEST is not built: run make test-programs"
	"$IN_GUEST" --vm="$FIXES_SERIES" env PERF_EXEC_PATH="$(suites__home)" bash -c "$script" bash "$@" </dev/null ||
		die "$EX_SOFTWARE" "the guest did not finish"
}

suites__home() {
	echo "$("$ROOT/scripts/kernel-source" "$FIXES_SERIES")/tools/perf"
}

# suites__that_pass PERF: prints "NUMBER: TITLE" for each.
suites__that_pass() {
	local numbers

	PERF_EXEC_PATH=$(suites__home) "$1" test list 2>&1 | sed -En 's/^ *([0-9]+: )/\1/p' |
		grep -E "$RECORDING_SUITES" >"$SCRATCH/listed"
	mapfile -t numbers < <(cut -d: -f1 "$SCRATCH/listed")
	suites__run "$1" - $SUITE_SECONDS "${numbers[@]}" | sed -n 's/^[0-9]\+$/^&: /p' >"$SCRATCH/passed"
	grep -f "$SCRATCH/passed" "$SCRATCH/listed" || die "$EX_SOFTWARE" "no suite of perf test passes on a sound perf"
}

# suites__first_failure SOUND CHANGED LIST: prints the line of that list, if one of its suites fails.
suites__first_failure() {
	local numbers

	mapfile -t numbers < <(cut -d: -f1 "$3")
	suites__run "$1" "$2" $((2 * SUITE_SECONDS)) "${numbers[@]}" >"$SCRATCH/ran"
	sed -n 's/^[0-9]\+$/^&: /p' "$SCRATCH/ran" | grep -f - "$3" || true
}
