#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load helper

# The perf of the newest series says "pass", which stands for the bug here.
setup() {
	make_world
	NEWEST=$(sed -n 's/^readonly FIXES_SERIES=//p' project/scripts/lib/fixes.sh)
	make_tree linux
	mkdir -p linux/scripts usr-src project/bugs/sample
	cat >linux/scripts/checkpatch.pl <<-'END'
		#!/bin/sh
		for patch; do :; done
		! grep ugly "$patch"
	END
	chmod +x linux/scripts/checkpatch.pl
	tar -cf "usr-src/linux-source-$NEWEST.tar.gz" linux
	make_reproducer "shows-in: $NEWEST"
	make_rule fix s/pass/mended/
}

# make_reproducer HEADER...
make_reproducer() {
	{
		echo '#!/bin/sh'
		printf '# %s\n' "$@"
		cat <<-'END'
			echo "guest=$PERFTORTURE_GUEST intrusive=$INTRUSIVE" >>"$WORLD/runs"
			case $("$PERF") in pass) exit 1 ;; unsure) echo "no idea" && exit 4 ;; esac
		END
	} >project/bugs/sample/reproduce
	chmod +x project/bugs/sample/reproduce
}

# make_rule fix|unfix RULE
make_rule() {
	printf '# Subject\nfile tools/perf/record.sh\n%s\n' "$2" >"project/bugs/sample/$1"
}

@test "a sound folder passes each check" {
	run -0 check-bugs
	assert_line "ok 1 sample: shows in $NEWEST"
	assert_line "# 4 passed, 0 failed, 0 skipped"
	assert_equal "$(ls tmp)" ""
}

@test "a fix fails that does not mend, apply, build or pass checkpatch.pl" {
	for rule in 's/$/ # still/' s/pass/unsure/ s/absent/x/ 's/pass/(/'; do
		make_rule fix "$rule"
		run -1 check-bugs sample
		assert_line "not ok 2 sample: is gone with its fix"
	done
	make_rule fix s/absent/x/
	run -1 check-bugs sample
	assert_line "not ok 3 sample: the patch applies to $NEWEST"
	make_rule fix s/pass/ugly/
	run -1 check-bugs sample
	assert_line "not ok 4 sample: the patch passes checkpatch.pl"
}

@test "two sound fixes fail if they do not go together" {
	cp -r project/bugs/sample project/bugs/twin
	run -1 check-bugs
	assert_line "not ok 1 all: the fixes build together"
	assert_line "# 8 passed, 1 failed, 0 skipped"
	run -0 check-bugs sample twin
	printf '# Subject\nneeds sample\nfile tools/perf/record.sh\ns/mended/sound/\n' >project/bugs/twin/fix
	run -0 check-bugs
	assert_line "ok 1 all: the fixes build together"
}

@test "a reproducer fails that does not show the bug, or does not say where" {
	echo 'exit 0' >>project/bugs/sample/reproduce
	sed -i 's/exit 1/:/' project/bugs/sample/reproduce
	run -1 check-bugs
	assert_line "not ok 1 sample: shows in $NEWEST"
	make_reproducer "no header"
	run -1 check-bugs
	assert_line "not ok 1 sample: reproduce says where it shows"
}

@test "a bug with no fix is gone in a later version, or waits for a decision" {
	rm project/bugs/sample/fix
	run -1 check-bugs
	echo '## Decision needed' >project/bugs/sample/README.md
	run -0 check-bugs
	make_reproducer "shows-in: $NEWEST" "gone-in: $NEWEST"
	run -1 check-bugs
	assert_line "not ok 2 sample: is gone in $NEWEST"
}

@test "a bug that no series has is put back" {
	rm project/bugs/sample/fix
	sed -i 's/in pass)/in back)/' project/bugs/sample/reproduce
	make_rule unfix s/pass/back/
	run -0 check-bugs
	assert_line "# 2 passed, 0 failed, 0 skipped"
}

@test "a stock perf of another version is a counted skip" {
	# shellcheck disable=SC2016 # the program expands it
	program perf <<<'[[ $1 == version ]] && echo perf version 6.1.187 || echo pass'
	make_reproducer "shows-in: stock" "stock-versions: 5.* 6.1.1[0-8]?"
	run -0 check-bugs
	assert_line "ok 1 sample: shows in stock"
	make_reproducer "shows-in: stock" "stock-versions: 5.*"
	run -0 check-bugs
	assert_line "# 3 passed, 0 failed, 1 skipped"
}

@test "an intrusive script runs in a guest or not at all" {
	make_reproducer "shows-in: $NEWEST" "intrusive: it records every CPU"
	run -0 check-bugs
	assert_line "# 2 passed, 0 failed, 2 skipped"
	refute [ -e runs ]
	# shellcheck disable=SC2016 # the program expands them
	program in-guest <<<'echo "$1" >>"$WORLD/guests"; [[ $1 != --vm=* ]] || shift; exec "$@"'
	export PERFTORTURE_IN_GUEST=$WORLD/bin/in-guest
	run -0 check-bugs
	make_reproducer "shows-in: vm-6.12"
	run -0 check-bugs
	assert_equal "$(xargs <guests)" "env env --vm=6.12 --vm=6.12"
	assert_equal "$(sort -u runs)" "guest=1 intrusive="
}

@test "a script on the host is never given leave to intrude" {
	INTRUSIVE=1 PERFTORTURE_GUEST=1 run -0 check-bugs
	assert_equal "$(sort -u runs)" "guest= intrusive="
}

@test "nothing but skips gives 4, and an unknown name 64" {
	rm project/bugs/sample/fix
	make_reproducer "shows-in: $NEWEST" "gone-in: $NEWEST"
	sed -i 's/^case.*/echo "no idea"; exit 4/' project/bugs/sample/reproduce
	run -4 check-bugs
	assert_line "ok 1 sample: shows in $NEWEST # SKIP no idea"
	run -64 check-bugs absent
}
