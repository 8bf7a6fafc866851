#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load helper

setup() {
	make_world
	make_tree linux
	make_fix first <<-'END'
		# perf record: Say one
		#
		# Because it should.
		file tools/perf/record.sh
		s/pass/one/
	END
	make_fix after <<-'END'
		# perf record: Say more
		needs first
		file tools/perf/record.sh
		s/one/one two/
		file tools/perf/record.sh
		$a\
		echo three
	END
}

# make_fix NAME [unfix]
make_fix() {
	mkdir -p "project/bugs/$1"
	cat >"project/bugs/$1/${2:-fix}"
}

@test "a fix comes after those that it needs, and each is applied once" {
	assert_equal "$("$(build-perf --fix first linux)")" one
	mended=$(build-perf --fix after linux)
	assert_equal "$("$mended" | xargs)" "one two three"
	assert_equal "$(build-perf --fix first --fix after --fix first linux)" "$mended"
	assert_equal "$(build-perf --fix all linux)" "$mended"
}

@test "--diff prints a series that git am and patch take" {
	build-perf --fix after --diff linux >series
	refute [ -e compiled ]
	cp -r linux patched
	patch -d patched -p1 <series
	git -C linux init -q
	git -C linux add -A
	git -C linux commit -qm start
	git -C linux am <series
	assert_equal "$(git -C linux log -2 --format=%B | xargs)" \
		"perf record: Say more perf record: Say one Because it should."
	assert_equal "$(sh linux/tools/perf/record.sh | xargs)" "one two three"
	cmp {linux,patched}/tools/perf/record.sh
}

@test "a rule that changes nothing is named by its line, and no patch is printed" {
	sed -i 's,s/one/,s/none/,' project/bugs/after/fix
	run -65 build-perf --fix after --diff linux
	assert_output "scripts/build-perf: bugs/after/fix:3: the rule does not change tools/perf/record.sh"
}

@test "a fix that is malformed, absent or circular is refused" {
	run -64 build-perf --fix absent linux
	make_fix bad <<<$'# subject\nneeds absent\nfile Makefile\n1d'
	run -65 build-perf --fix bad linux
	assert_output --partial "bad needs absent"
	for text in $'file Makefile\n1d' '# subject' $'# subject\n1d\nfile Makefile\n1d' \
		$'# subject\nfile ../linux/Makefile\n1d' $'# subject\nneeds bad\nfile Makefile\n1d'; do
		make_fix bad <<<"$text"
		run -65 build-perf --fix bad --diff linux
	done
}

@test "--unfix puts a bug back, and is no part of all" {
	make_fix old unfix <<<$'# Put it back\nfile tools/perf/util.sh\ns/:/echo bug/'
	assert_equal "$("$(build-perf --unfix old linux)" | xargs)" "bug pass"
	run -0 build-perf --fix all --diff linux
	refute_output --partial "echo bug"
}

@test "a further fix compiles only its own files" {
	make_fix other <<<$'# subject\nfile tools/perf/util.sh\ns/:/true/'
	build-perf --fix first linux
	rm compiled
	build-perf --fix first --fix other linux
	assert_equal "$(cat compiled)" util.sh
}

@test "the default source of a fix is the newest supported series" {
	mkdir usr-src
	tar -cf "usr-src/linux-source-$(sed -n 's/^readonly SERIES=//p' project/ci/newest-supported).tar.gz" linux
	assert_equal "$("$(build-perf --fix first)")" one
}
