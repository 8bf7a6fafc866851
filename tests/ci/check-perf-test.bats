#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load helper

# perf has two suites, and the second has two tests. The "guest" is this machine.
setup() {
	make_world
	make_tree linux
	cat >linux/tools/perf/record.sh <<-'END'
		first=Ok
		second='Skip (no PMU: try another)'
		third=Ok
		case "$*" in
		'test list') printf '%s\n' '  1: One' '  2: Two' '  2.1: Two, a' '  2.2: Two, b' ;;
		*' 1') echo "  1: One   : $first" && echo '  7: What it printed : FAILED!' ;;
		*' 2') echo '  2: Two    :' && echo "  2.1: Two, a : $second" && echo "  2.2: Two, b : $third" ;;
		esac >&2
	END
	mkdir -p usr-src project/bugs/sample
	pack
	make_fix 's/^first=Ok/& # patched/'
	# shellcheck disable=SC2016 # the program expands it
	program in-guest <<<'shift; PERFTORTURE_GUEST=1 exec "$@"'
	export PERFTORTURE_IN_GUEST=$WORLD/bin/in-guest
}

pack() {
	tar -cf "usr-src/linux-source-$(sed -n 's/^readonly FIXES_SERIES=//p' project/scripts/lib/fixes.sh).tar.gz" linux
}

make_fix() {
	printf '# Subject\nfile tools/perf/record.sh\n%s\n' "$1" >project/bugs/sample/fix
}

@test "a perf that does as well or better passes" {
	make_fix 's/^second=.*/second=Ok/'
	run -0 check-perf-test --log log
	assert_line "ok 1 suite 1: One"
	assert_line "ok 2 suite 2: Two"
	assert_line "# 2.1 Two, a: Skip, and with the fixes Ok"
	assert_line "# tests of the unpatched perf: 2 Ok, 1 Skip, 0 FAILED"
	assert_line "# 2 passed, 0 failed, 0 skipped"
	grep -q 'What it printed' log
	assert_equal "$(ls tmp)" ""
}

@test "one test that does worse fails its suite" {
	for rule in 's/^third=.*/third=FAILED!/' 's/^third=.*/third=Skip/' 's/^third=.*/third=/' 's/^second=.*/second=FAILED!/'; do
		make_fix "$rule"
		run -1 check-perf-test
		assert_line "ok 1 suite 1: One"
		assert_line "not ok 2 suite 2: Two"
	done
}

@test "running out of time fails the patched perf, and skips the unpatched" {
	# shellcheck disable=SC2016 # perf expands it
	local hang='[ "$2" = list ] || exec sleep 600'

	make_fix "1i $hang"
	run -1 check-perf-test --deadline 2 1
	assert_line "not ok 1 suite 1: One"
	assert_line "# the patched perf takes over 4 s"
	sed -i "1i $hang" linux/tools/perf/record.sh
	pack
	run -4 check-perf-test --deadline 1 1
	assert_line "ok 1 suite 1: One # SKIP the unpatched perf takes over 1 s"
}

@test "a suite that fails on both, or is not there, is no pass" {
	sed -i 's/^first=Ok/first=FAILED!/' linux/tools/perf/record.sh
	pack
	make_fix 's/^third=Ok/& # patched/'
	run -4 check-perf-test 1 9
	assert_line "ok 1 suite 1: One # SKIP none of its tests passes on either perf"
	assert_line "ok 2 suite 9 # SKIP the unpatched perf gave no result"
}

@test "perf's tests never run outside a guest" {
	program in-guest <<<'shift; exec env -u PERFTORTURE_GUEST "$@"'
	run -70 check-perf-test --log log
	assert_output --partial "runs only in a guest"
	run ! grep @begin log
}

@test "bad usage is refused" {
	run -64 check-perf-test record
	run -64 check-perf-test --deadline 501
	run -64 check-perf-test --log absent/log
}
