#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load helper

# A package manager of our own: the files installed, offered and latest list packages,
# and an update makes the latest the offered ones.
setup() {
	make_world
	cat >project/scripts/packages.txt <<-END
		build,extra       must  libone|libuno  one-devel  library no-such-library
		build             may   libone|libuno  one-devel  library no-such-library
		build             may   tool           tool       program no-such-program
		build             may   present        present    program sh
		extra:$(uname -m) must  native         native     file /no/such/file
		extra:vax         must  foreign        foreign    file /no/such/file
	END
	touch installed calls
	printf '%s\n' libuno tool present native foreign | tee latest >offered
	program id <<<'echo 0'
	program sudo <<<'exit 1'
	program dpkg-query <<-'END'
		grep -qx "${*: -1}" "$WORLD/installed" && echo installed
	END
	program apt-cache <<-'END'
		[[ -s $WORLD/offered ]] && echo ' 500 file:/archive main Packages' >&$(($# == 1 ? 1 : 2))
		grep -qx "$2" "$WORLD/offered" && printf '%s:\n  Candidate: 1\n' "$2"
	END
	program apt-get <<-'END'
		cd "$WORLD"
		[[ ! -f trouble ]] || { cat trouble && rm trouble && exit 100; }
		case $* in
		*update) echo update >>calls && cp latest offered ;;
		*Source-Package=false*'--no-upgrade '*) set -- "$*" && echo "${1#*--no-upgrade }" | tee -a calls | tr ' ' '\n' >>installed ;;
		*) exit 100 ;;
		esac
	END
}

@test "installs only what is missing, and then has nothing to say" {
	run -0 project/ci/setup
	assert_equal "$(xargs <calls)" "libuno tool"
	run -0 project/ci/setup
	assert_output ""
	assert_equal "$(xargs <calls)" "libuno tool"
}

@test "rows for another machine are passed over" {
	run -0 project/ci/setup extra
	assert_equal "$(cat calls)" "libuno native"
}

@test "empty lists are updated once" {
	: >offered
	run -0 project/ci/setup
	assert_equal "$(xargs <calls)" "update libuno tool"
}

@test "a failed download updates the lists" {
	echo 'E: Failed to fetch' >trouble
	run -0 project/ci/setup
	assert_equal "$(xargs <calls)" "update libuno tool"
}

@test "a lock is waited for" {
	echo 'E: Could not get lock' >trouble
	run -0 project/ci/setup
	assert_equal "$(xargs <calls)" "libuno tool"
}

@test "a package that the distribution lacks fails only if it is essential" {
	echo libuno | tee latest >offered
	run -0 project/ci/setup
	assert_output --partial "does not offer: tool"
	run -69 project/ci/setup extra
	assert_output --partial "does not offer: native"
}

@test "without root it names the command, and fails only for what is essential" {
	program id <<<'echo 1000'
	run -69 project/ci/setup </dev/null
	assert_output --partial "apt-get install --no-upgrade libuno"
	echo libone >installed
	run -0 project/ci/setup </dev/null
	assert_output --partial "apt-get install --no-upgrade tool"
	assert_equal "$(cat calls)" ""
}

@test "sudo is used where it works" {
	program id <<<'echo 1000'
	program sudo <<-'END'
		touch "$WORLD/sudoed" && exec "${@:2}"
	END
	run -0 project/ci/setup
	assert_equal "$(xargs <calls)" "libuno tool"
	assert [ -e sudoed ]
}

@test "dnf gets its own names" {
	for tool in bash env dirname realpath sed tr grep uname mktemp rm; do
		ln -s "$(command -v $tool)" bin/
	done
	rm bin/apt-get
	program rpm <<<'exit 1'
	program dnf <<-'END'
		[[ $* == *repoquery* ]] && echo found || echo "${*: -1}" >>"$WORLD/calls"
	END
	run -0 env PATH="$WORLD/bin" project/ci/setup extra
	assert_equal "$(cat calls)" native
	assert_output --partial "installing one-devel native"
}

@test "bats libraries that the distribution lacks are cloned, at a fixed commit and once" {
	grep ' bats_library ' "$BATS_TEST_DIRNAME/../../scripts/packages.txt" >project/scripts/packages.txt
	printf '#!/bin/sh\n' >project/scripts/kernel-source
	program git <<-'END'
		case $1 in
		clone) [[ ! -e $WORLD/offline ]] && mkdir "${*: -1}" ;;
		-C) [[ ${*: -1} =~ ^[0-9a-f]{40}$ ]] && touch "$2/load.bash" ;;
		esac
	END
	export BATS_LIB_PATH=$WORLD/none
	touch offline
	run -69 project/ci/setup test
	assert_output --partial BATS_LIB_PATH
	rm offline
	run -0 project/ci/setup test
	assert [ -f project/build/bats/bats-assert/load.bash ]
	assert [ -f project/build/bats/bats-support/load.bash ]
	run -0 project/ci/setup test
	assert_output ""
}

@test "the kernel source is essential to the tests, and only wanted for libperf" {
	printf '%s may present present program sh\n' libperf test >>project/scripts/packages.txt
	printf '#!/bin/sh\necho asked for the source >&2; exit 69\n' >project/scripts/kernel-source
	run -0 project/ci/setup libperf
	assert_line "asked for the source"
	run -69 project/ci/setup libperf test
}

# groups_for GOAL...
groups_for() {
	env -u MAKEFLAGS -u MAKELEVEL make -n -o all -C "$BATS_TEST_DIRNAME/../.." BUILD="$WORLD/build" "$@" |
		sed -n 's,^ci/setup ,,p' | head -n 1
}

@test "make sets up only what its goals need" {
	assert_equal "$(groups_for setup check)" "build libperf"
	assert_equal "$(groups_for setup check-vm)" "build libperf vm"
	assert_equal "$(groups_for setup matrix)" "build libperf vm perf libbpf"
	assert_equal "$(groups_for setup)" "build libperf test vm"
}

# plan CC
plan() {
	env -u MAKEFLAGS -u MAKELEVEL make -n -C "$BATS_TEST_DIRNAME/../.." BUILD="$WORLD/build" CC="$1" setup check 2>&1 |
		sed "s,$1,COMPILER,g"
}

@test "make plans the same build before the set-up has brought a compiler as after" {
	ln -s "$(command -v cc)" present-cc
	run -0 plan "$PWD/present-cc"
	assert_line --partial "COMPILER -std=gnu11"
	assert_equal "$(plan "$PWD/absent-cc")" "$output"
}

@test "an unknown group installs nothing" {
	run -64 project/ci/setup build everything
	assert_equal "$(cat calls)" ""
}

@test "every row of the real table has a need and a probe that exist" {
	while read -r _ need _ _ probe _; do
		assert_regex "$need" '^(must|may|try)$'
		grep -q "^probe_$probe()" project/ci/setup
	done < <(grep -v '^#\|^$' "$BATS_TEST_DIRNAME/../../scripts/packages.txt")
}
