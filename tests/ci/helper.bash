# SPDX-License-Identifier: GPL-2.0-only
#
# A world in miniature for the scripts of ci/ and scripts/: a copy of them, a cache,
# a kernel tree whose perf is a shell script, and a stand-in for the harness.

bats_require_minimum_version 1.5.0
export BATS_LIB_PATH=${BATS_LIB_PATH:-}:/usr/lib/bats:/usr/lib:/usr/local/lib:$BATS_TEST_DIRNAME/../../build/bats
bats_load_library bats-support
bats_load_library bats-assert

make_world() {
	cd "$BATS_TEST_TMPDIR" || return
	export WORLD=$PWD
	mkdir -p project bin tmp
	cp -r "$BATS_TEST_DIRNAME"/../../{ci,scripts} project/
	echo CONFIG_FROM_FRAGMENT=y >project/scripts/guest/kernel.config
	export PATH=$WORLD/project/ci:$WORLD/project/scripts:$WORLD/bin:$PATH TMPDIR=$WORLD/tmp
	export PERFTORTURE_CACHE=$WORLD/cache PERFTORTURE_USR_SRC=$WORLD/usr-src
	export PERFTORTURE=$BATS_TEST_DIRNAME/stand-in-harness
	export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
	export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.org
	unset PERFTORTURE_KCONFIG GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
	# The scripts look for these, but the miniature tree never runs them.
	for tool in flex bison bc; do
		program "$tool" <<<'exit 1'
	done
}

# program NAME: puts the script on standard input on PATH.
program() {
	{ echo '#!/usr/bin/env bash' && cat; } >"$WORLD/bin/$1"
	chmod +x "$WORLD/bin/$1"
}

# make_tree FOLDER. Its perf and its kernel print "VERDICT KIND..." for the stand-in
# harness, and each compilation adds a line to $WORLD/compiled.
make_tree() {
	mkdir -p "$1"/{tools/perf,drivers}
	touch "$1/Kconfig" "$1/drivers/big.c"
	echo 'echo pass' | tee "$1/kernel.sh" >"$1/tools/perf/record.sh"
	echo : >"$1/tools/perf/util.sh"
	cat >"$1/Makefile" <<-'END'
		VERSION = 6
		PATCHLEVEL = 12
		SUBLEVEL = 122
		EXTRAVERSION = -rc1
		all: ; sh -n kernel.sh && cp kernel.sh $(O)/vmlinux
		defconfig: ; echo CONFIG_DEFAULT=y >$(O)/.config
		olddefconfig: ;
	END
	cat >"$1/tools/perf/main.sh" <<-'END'
		[ "$1" != version ] || { echo "perf version $VERSION" && echo "$FEATURES" && exit; }
	END
	cat >"$1/tools/perf/Makefile" <<-END
		\$(O)/perf: \$(O)/util.o \$(O)/main.o \$(O)/record.o ; \
		{ echo '#!/bin/sh' && sed 's/.* /VERSION=/' ../../PERF-VERSION-FILE && \
		echo "CFLAGS='\$(EXTRA_CFLAGS)'" && cat \$^; } >\$@ && chmod +x \$@
		\$(O)/%.o: %.sh ; echo \$< >>$WORLD/compiled && \
		{ [ ! -x $WORLD/bin/while-compiling ] || while-compiling \$@; } && sh -n \$< && cp \$< \$@
	END
}

# make_history COUNT [NUMBER:FILE:TEXT]...: a repository "linux" with the commits
# c0 to cCOUNT, of which commit NUMBER writes TEXT to FILE.
make_history() {
	local number change file text

	make_tree linux
	git -C linux init -q -b main
	for ((number = 0; number <= $1; number++)); do
		echo "# $number" >linux/tools/perf/util.sh
		for change in "${@:2}"; do
			IFS=: read -r _ file text <<<"$change"
			[[ $change != "$number":* ]] || echo "$text" >"linux/$file"
		done
		git -C linux add -A
		git -C linux commit -qm "change $number"
		git -C linux tag "c$number"
	done
}

# Names, sizes and times of everything under a folder. git adds an empty packed-refs
# whenever it deletes a reference, even one of another worktree.
fingerprint() {
	find "$1" -type f ! -name packed-refs -printf '%p %s %T@\n' | sort
}
