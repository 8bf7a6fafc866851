#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# ci/matrix and ci/newest-supported. A series is a folder, with a perf's source and a kernel.

load helper

setup() {
	make_world
	unset BUILD
	SUPPORTED=$(sed -n 's/^readonly SERIES=//p' project/ci/newest-supported)
	for series in 5.10 6.1 6.12 newest "$SUPPORTED"; do
		make_tree "$series"
		echo 'echo pass' >"$series/vmlinux"
	done
	program clang <<<'exit 1'
	cat >project/scripts/kernel-source <<-'END'
		#!/bin/sh
		realpath -e "$1" 2>/dev/null || { echo "no source of Linux $1" >&2 && exit 69; }
	END
}

# perf_says SERIES LINE...
perf_says() {
	printf 'echo %s\n' "${@:2}" >"$1/tools/perf/record.sh"
}

@test "nine rows run by default, each with its own perf or kernel, and keep their results" {
	perf_says 5.10 pass xpass xfail 'skip too-old' 'skip too-old' 'skip no-kvm'
	perf_says 6.1 pass 'skip no-kvm'
	echo 'echo xfail' >6.12/vmlinux
	run -0 --separate-stderr matrix
	assert_output - <<-'END'
		| row | perf | kernel | pass | xfail | skip | fail | broken |
		|---|---|---|--:|--:|--:|--:|--:|
		| 5.10 | 1.2 | 3.4 | 2 | 1 | 3 | 0 | 0 |
		| 6.1 | 1.2 | 3.4 | 1 | 0 | 1 | 0 | 0 |
		| 6.12 | 1.2 | 3.4 | 1 | 0 | 0 | 0 | 0 |
		| newest | 1.2 | 3.4 | 1 | 0 | 0 | 0 | 0 |
		| newest-libbpf | 1.2 | 3.4 | 1 | 0 | 0 | 0 | 0 |
		| vm-5.10 | 1.2 | 5.10 | 1 | 0 | 0 | 0 | 0 |
		| vm-6.1 | 1.2 | 6.1 | 1 | 0 | 0 | 0 | 0 |
		| vm-6.12 | 1.2 | 6.12 | 0 | 1 | 0 | 0 | 0 |
		| vm-newest | 1.2 | newest | 1 | 0 | 0 | 0 | 0 |

		Skipped:

		- no-kvm (1 in 5.10, 1 in 6.1)
		- too-old (2 in 5.10)
	END
	assert_equal "$(jq -s length project/build/matrix/*/results.json)" 9
	assert_equal "$(grep -cF -e "--perf $(build-perf newest) --vm=" calls)" 4
	assert_equal "$(grep -cF -e "--perf $(build-perf --libbpf newest)" calls)" 1
}

@test "a case that fails or breaks is named and gives 1, and the other rows still run" {
	perf_says 5.10 pass 'fail hang @ring/a'
	perf_says 6.1 'broken @'{a..g}
	run -1 matrix 5.10 6.12 -- --level full
	assert_line '| 5.10 | 1.2 | 3.4 | 1 | 0 | 0 | 1 | 0 |'
	assert_line '- 5.10: fail ring/a'
	assert_equal "$(grep -c -e '--level full$' calls)" 2
	run -1 matrix 6.1
	assert_line '- 6.1: broken a, broken b, broken c, broken d, broken e and 2 more'
}

@test "a row that cannot run, or skips everything, gives 1, and shows no older result" {
	run -0 matrix 5.10
	rm -r 5.10
	perf_says 6.1 'skip no-kvm'
	run -1 matrix 5.10 6.1
	assert_line '| 5.10 | not run | | | | | | |'
	assert_line '- 5.10: no source of Linux 5.10'
	assert_line --partial '- 6.1: exit status 4'
}

@test "a misspelt row runs nothing" {
	run -64 matrix 6.1 ../vm
	assert_output --partial "not '../vm'"
	refute [ -e calls ]
}

@test "the newest supported series is judged, whatever a newer one does" {
	perf_says newest fail
	run -0 newest-supported
	perf_says "$SUPPORTED" 'fail hang'
	run -1 newest-supported
	perf_says "$SUPPORTED" '('
	run -1 newest-supported
	assert_output --partial "does not build"
}

@test "once that series is no longer offered, it is one skip with the reason" {
	rm -r "$SUPPORTED"
	run -0 newest-supported
	assert_line "ok 1 perf $SUPPORTED # SKIP no source of Linux $SUPPORTED"
	assert_line "0 passed, 0 failed, 1 skipped"
}
