#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# ci/check-structure, on small trees that the real compiler builds.

load helper

readonly LAYERS=(base formats evidence run verdict tools oracles report cli)

setup() {
	make_world
	mkdir tree
	cd tree || return
	write harness/base/text.c '#include "base/text.h"' 'void text(void) {}'
	write harness/base/text.h 'void text(void);'
	write harness/run/run.c '#include "base/text.h"' 'void run(void) { text(); }'
	write harness/run/run.h 'void run(void);'
	write harness/oracles/oracle.h '#include "run/run.h"'
	write harness/oracles/tap/tap.c '#include "oracles/oracle.h"' '#include "tap.h"' 'void tap(void) { run(); }'
	write harness/oracles/tap/tap.h 'void tap(void);'
}

# write FILE LINE...
write() {
	mkdir -p "${1%/*}"
	printf '%s\n' "${@:2}" >"$1"
}

check() {
	local compile=(cc -Iharness -I.) source objects=()

	while read -r source; do
		objects+=("$WORLD/obj/${source%.c}.o")
		mkdir -p "$WORLD/obj/${source%/*}"
		"${compile[@]}" -MMD -MP -c -o "${objects[-1]}" "$source" || return 99
	done < <(find . -name '*.c' -printf '%P\n')
	check-structure "${objects[@]}" -- "${compile[@]}"
}

@test "each layer may include the one below it, and not the one above" {
	for layer in "${LAYERS[@]}"; do
		write "harness/$layer/leaf.h" ''
	done
	for ((at = 1; at < ${#LAYERS[@]}; at++)); do
		write "harness/${LAYERS[at]}/down.c" "#include \"${LAYERS[at - 1]}/leaf.h\""
	done
	run -0 check
	for ((at = 1; at < ${#LAYERS[@]}; at++)); do
		write "harness/${LAYERS[at - 1]}/up.c" "#include \"${LAYERS[at]}/leaf.h\""
	done
	run -1 check
	assert_equal "$(grep -c '/up.c includes .*/leaf.h, from a layer above its own$' <<<"$output")" 8
}

@test "no spelling of an include gets round the layers" {
	ln -s ../run/run.h harness/base/link.h
	write workloads/between.h '#include "run/run.h"'
	for name in '"../run/run.h"' '<run/run.h>' '"harness/base/../run/run.h"' "\"$PWD/harness/run/run.h\"" \
		'"link.h"' '"workloads/between.h"'; do
		write harness/base/up.c "#include $name"
		run -1 check
		assert_line "harness/base/up.c includes harness/run/run.h, from a layer above its own"
	done
}

@test "a header is checked though its own layer never includes it" {
	write harness/base/alone.h '#include "run/run.h"'
	run -1 check
	assert_line "harness/base/alone.h includes harness/run/run.h, from a layer above its own"
}

@test "a declaration in place of an include does not get round the layers" {
	write harness/base/up.c 'void run(void);' 'void up(void) { run(); }'
	run -1 check
	assert_line "harness/base/up.c uses harness/run/run.c, from a layer above its own"
}

@test "only an oracle itself, its bugs' measures and tests may depend on it" {
	for file in harness/oracles/tap/watch/perf.c bugs/a/measure-tap.c tests/unit/tap.c; do
		write "$file" '#include "oracles/tap/tap.h"' 'static void use(void) { tap(); }'
	done
	run -0 check
	others=(harness/oracles/{stamps/loss,tap2/x,oracle}.c harness/cli/main.c cases/tap.c bugs/a/measure{,-stamps}.c)
	for file in "${others[@]}"; do
		write "$file" '#include "oracles/tap/tap.h"'
	done
	run -1 check
	for file in "${others[@]}"; do
		assert_line "$file includes harness/oracles/tap/tap.h, which belongs to the oracle tap"
	done
}

@test "two modules may not call each other" {
	write harness/run/a.c 'void b(void);' 'int count;' 'void a(void) { b(); }'
	write harness/run/b.c 'extern int count;' 'void b(void) { count++; }'
	run -0 check
	write harness/run/b.c 'void a(void);' 'void b(void) { a(); }'
	run -1 check
	assert_line "harness/run/a.c and harness/run/b.c call each other: b(), a()"
}

@test "harness/ has at most ten folders, and everything in it has a place" {
	mkdir -p "${LAYERS[@]/#/harness/}" harness/misc
	write harness/loose.c ''
	run -1 check
	assert_line "harness/misc/ has no place among the layers"
	assert_line "harness/loose.c has no place among the layers"
	refute_output --partial "more than"
	mkdir harness/more
	run -1 check
	assert_line "harness/ has more than 10 folders"
}

@test "an object without its dependency file is refused" {
	cc -Iharness -c harness/run/run.c
	run -64 check-structure run.o -- cc
	assert_output --partial "run.o is not an object with a .d file"
}
