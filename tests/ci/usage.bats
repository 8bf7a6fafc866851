#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load helper

setup() {
	make_world
}

@test "every script has a manual, and refuses an unknown option in one line" {
	cp -r "$BATS_TEST_DIRNAME"/../../{.github,packaging} project/
	for script in scripts/{bisect,build-kernel,build-perf,compare,kernel-source} \
		ci/check-{arm64,bisect,bugs,packages,perf-test,structure} \
		ci/{coverage,cross,matrix,mutants,newest-supported,random-mutants,setup} \
		packaging/action/{judge,merge} .github/summarize; do
		name=$script
		[[ $script != */bisect && $script != */compare ]] || name="perftorture ${script#*/}"
		run -0 "project/$script" --help
		assert_line --index 0 --partial "Usage: $name"
		assert_output --partial "Exit status"
		run -64 "project/$script" --frob
		assert_output "$name: unknown option --frob (see $name --help)"
	done
}
