#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load helper

setup() {
	make_world
}

@test "every script has a manual, and refuses an unknown option in one line" {
	for script in bisect build-kernel build-perf check-arm64 check-bisect check-bugs check-packages check-perf-test check-structure compare coverage cross judge kernel-source matrix merge mutants newest-supported random-mutants setup summarize; do
		run -0 "project/ci/$script" --help
		assert_line --index 0 --partial "Usage: ci/$script"
		assert_output --partial "Exit status"
		run -64 "project/ci/$script" --frob
		assert_output "ci/$script: unknown option --frob (see ci/$script --help)"
	done
}
