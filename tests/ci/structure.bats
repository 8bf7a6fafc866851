#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load helper

setup() {
	make_world
	mkdir tree
	cp -r "$BATS_TEST_DIRNAME"/../../{harness,workloads,cases,reference} tree
}

@test "the source keeps its own rules" {
	run -0 project/ci/check-structure tree
}

@test "an include from a higher layer is refused" {
	echo '#include "tools/perf/tool.h"' >>tree/harness/oracles/stamps/loss.c
	run -1 project/ci/check-structure tree
	assert_output --partial "check/loss includes tools/perf/tool.h, from a layer above its own"
}

@test "files that include each other are refused" {
	echo '#include "cli/session/runner.h"' >>tree/harness/cli/session/blame.c
	echo '#include "cli/session/blame.h"' >>tree/harness/cli/session/runner.c
	run -1 project/ci/check-structure tree
	assert_output --partial "files include each other"
	assert_output --partial session/blame
}

@test "a finding made outside check/ is refused" {
	echo 'result__find(result, KIND_LEAK, "grew");' >>tree/harness/cli/session/soak.c
	run -1 project/ci/check-structure tree
	assert_output --partial "only harness/check/ may make findings: harness/cli/session/soak.c"
}
