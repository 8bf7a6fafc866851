#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Completion for bash, called as readline calls it.

load common

# offers WORD...: what is offered for the last word, on one line.
offers() {
	local COMP_WORDS=(perftorture "$@") COMP_CWORD=$# COMPREPLY

	# shellcheck source=packaging/completion/perftorture.bash
	source "$ROOT/packaging/completion/perftorture.bash"
	_perftorture perftorture "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}"
	printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u | paste -sd ' '
}

@test "commands and their options are completed" {
	assert_equal "$(offers rep)" 'replay report'
	assert_equal "$(offers help ver)" verify
	assert_equal "$(offers run --fail)" --fail-fast
	assert_equal "$(offers run --v)" '--vm --vm-cpus --vm-memory'
	assert_equal "$(offers bisect --fi)" '--finding --fix'
	assert_equal "$(offers cache --l)" ''
}

@test "cases are completed one part at a time" {
	assert_equal "$(offers run lo)" loss/
	assert_equal "$(offers run --strict loss/m)" 'loss/many-threads/ loss/moment/'
	assert_equal "$(offers run --vm loss/large)" loss/large-count
	assert_equal "$(offers run --require loss/moment/end/a)" loss/moment/end/attached
}

@test "values are completed after a space or an equals sign" {
	assert_equal "$(offers run --level '')" 'full quick'
	assert_equal "$(offers run --level =)" 'full quick'
	assert_equal "$(offers run --level = f)" full
	assert_equal "$(offers exec --fault sig)" 'sigint sigterm'
	assert_equal "$(offers exec --workload pi)" pingpong
	assert_equal "$(offers exec --payload '')" 'plain random stack'
	assert_equal "$(offers run --carrier '')" 'nested page-fault port syscall syscall-exit'
	assert_equal "$(offers doctor --need perf-e)" perf-events
	assert_equal "$(offers bugs switch-sa)" switch-same-name
}

@test "files are left to bash, and a name is never run" {
	assert_equal "$(offers run --json lo)" ''
	assert_equal "$(offers exec -- perf record --le)" ''
	assert_equal "$(offers exec -- perftortu)" perftorture
	git init -q .
	git -c user.name=t -c user.email=t@example.org commit -q --allow-empty -m first
	# shellcheck disable=SC2016
	git tag 'v$(>ran)'
	# shellcheck disable=SC2016
	assert_equal "$(offers bisect v)" 'v\$\(\>ran\)'
	assert [ ! -e ran ]
}
