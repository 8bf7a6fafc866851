#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load helper

@test "of the sources in the cache, libperf is built from the newest" {
	make_world
	for entry in a:5 b:7 c:6 d.partial:8; do
		tree=cache/source/${entry%:*}
		mkdir -p "$tree/tools/lib/perf"
		echo "VERSION = ${entry#*:}" >"$tree/Makefile"
	done
	program make <<-'END'
		echo "$2" && exit 1
	END
	PKG_CONFIG=false run -0 "$BATS_TEST_DIRNAME/../../reference/find-libperf" out
	assert_equal "$(cat out/log)" "$WORLD/cache/source/b/tools/lib/perf"
}
