#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# ci/bench, with a released program that does nothing and a clock that knows its answers.

load helper

setup() {
	make_world
	# shellcheck disable=SC2016 # make expands these
	printf '%s\n' 'BUILD ?= build' 'setup: ;' \
		'all: ; mkdir -p $(BUILD) && cp /bin/true $(BUILD)/perftorture' >project/Makefile
	git -C project init -q
	git -C project add Makefile
	git -C project commit -qm released
	program perf <<<'echo perf version 0'
	program perftorture <<<'exit 0'
	program measure <<-'END'
		"$@" || exit
		[[ $1 == released/* ]] && echo "$RELEASED_SECONDS" || echo 2
	END
	export BENCH_IS_PRIVATE=1 RELEASED=HEAD ROUNDS=1 PERF=perf
}

@test "the released program is built in a folder of its own, whatever make hands down" {
	mkdir ours
	BUILD=$WORLD/ours MAKEFLAGS="-- BUILD=$WORLD/ours" RELEASED_SECONDS=3 run -0 bench quick-old
	assert_line --regexp '^quick-old .* 1\.50 .* met$'
	assert_equal "$(ls ours)" ''
}

@test "a row that misses its target fails the bench" {
	BUILD=$WORLD/ours RELEASED_SECONDS=1 run -1 bench quick-old
	assert_line --regexp '^quick-old .* 0\.50 .* MISSED$'
}
