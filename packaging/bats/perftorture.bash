# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
#
# perftorture for bats tests. It needs jq, and no other bats library. See docs/ci.md.
#
# COMMAND is run, exec or replay, with its arguments. The test is skipped if the
# machine cannot run any of it, and fails if the harness breaks or refuses.
# $PERFTORTURE names the program, and $PERF the perf to test.

# perftorture_check COMMAND...: the recorder does nothing wrong, known bugs apart.
perftorture_check() {
	local status

	_perftorture_run "$@" || return
	((status == 0)) || _perftorture_fail "expected no finding"
}

# perftorture_expect KIND COMMAND...: there is a finding of this kind, known or not.
perftorture_expect() {
	local status

	_perftorture_run "${2-}" --out "$BATS_TEST_TMPDIR/perftorture-results" "${@:3}" || return
	jq -e --arg kind "$1" 'any(.cases[].findings[]; .kind == $kind)' "$PERFTORTURE_JSON" >/dev/null ||
		_perftorture_fail "expected a finding of the kind $1"
}

# perftorture_assert FILTER: jq finds this true of every case that the last of the above ran.
perftorture_assert() {
	if [[ ! -s ${PERFTORTURE_JSON-} ]]; then
		echo "perftorture_assert comes after perftorture_check or perftorture_expect" >&2
		return 1
	fi
	jq -e "[.cases[] | select(.verdict != \"skip\") | ($1)] | length > 0 and all" "$PERFTORTURE_JSON" >/dev/null ||
		_perftorture_fail "not true of every case: $1"
}

_perftorture_fail() {
	cat "$BATS_TEST_TMPDIR/perftorture.log" >&2
	printf '%s\n' "$1" >&2
	return 1
}

# Sets the caller's status to 0 or 1. Descriptor 3 is bats's own.
_perftorture_run() {
	if [[ ! ${1-} =~ ^(run|exec|replay)$ ]]; then
		echo "expected run, exec or replay, not '${1-}'" >&2
		return 1
	fi
	PERFTORTURE_JSON=$BATS_TEST_TMPDIR/perftorture.json status=0
	rm -f "$PERFTORTURE_JSON"
	"${PERFTORTURE:-perftorture}" "$1" --json "$PERFTORTURE_JSON" ${PERF:+--perf "$PERF"} "${@:2}" \
		</dev/null &>"$BATS_TEST_TMPDIR/perftorture.log" 3>&- || status=$?
	case $status in
	0 | 1) ;;
	4) skip "$(jq -r '.cases[0].reason' "$PERFTORTURE_JSON")" ;;
	*) _perftorture_fail "perftorture could not judge: exit status $status" ;;
	esac
}
