#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Past a stated limit the refusal is clear, and comes within a cap on memory and on CPU time.

load common

# capped MB ARGUMENT...: perftorture with that much address space, and 10 s of CPU.
capped() (
	# AddressSanitizer reserves terabytes.
	ldd "$BUILD/perftorture" | grep -q libasan || ulimit -v $(($1 * 1024))
	ulimit -t 10
	exec perftorture "${@:2}"
)

# bytes COUNT NUMBER...: each number, little-endian.
bytes() {
	local number i
	for number in "${@:2}"; do
		for ((i = 0; i < $1; i++)); do
			printf '%b' "\\x$(printf %02x $((number >> 8 * i & 255)))"
		done
	done
}

# A recording in pipe form, as far as its one event, whose samples are empty.
pipe_start() {
	printf PERFILE2
	bytes 8 16
	bytes 4 64 $(((8 + 64) << 16)) 1 64
	bytes 8 0 0 0 0 0 0 0
}

# COMPRESSED records that hold standard input, compressed with these options of zstd.
compressed() {
	local piece
	zstd -q "$@" | split -b 60000 - piece.
	for piece in piece.*; do
		bytes 4 81 $(((8 + $(stat -c %s "$piece")) << 16))
		cat "$piece"
	done
}

@test "an endless scenario, known-bug list, description or result is refused" {
	run -64 capped 64 replay /dev/zero
	assert_output --partial "1 MB"
	run -64 capped 64 run --known-bugs /dev/zero
	assert_output --partial "1 MB"
	run -64 capped 64 run --recorder /dev/zero
	assert_output --partial "1 MB"
	run -64 capped 1024 report /dev/zero
	assert_output --partial "256 MB"
}

@test "too many streams, phases or events are refused" {
	run -64 capped 64 workload storm --threads 1025
	assert_output --partial "from 1 to 1024"
	run -64 capped 64 exec --phases 10001 -- true '{pid}' '{output}'
	assert_output --partial "from 1 to 10000"
	run -64 capped 64 exec --events 2G -- true '{pid}' '{output}'
	assert_output --partial "to 1000000000"
}

@test "a recording that announces 4 GB of formats is refused before any is read" {
	run -1 capped 64 verify - < <(pipe_start && bytes 4 66 $((16 << 16)) $((0xfffffff8)) 0 && cat /dev/zero)
	assert_output --partial "the limit is 67108864"
}

@test "a zstd window above the limit is refused" {
	command -v zstd >/dev/null || skip "needs zstd"
	{ pipe_start && bytes 4 9 $((8 << 16)) | compressed --long=30; } >wide.data
	run -1 capped 64 verify wide.data
	assert_output --partial "too much memory"
}

@test "a small recording that unpacks to 256 MB is read in far less" {
	command -v zstd >/dev/null || skip "needs zstd"
	bytes 4 9 $((8 << 16)) >samples
	for _ in {1..17}; do
		cat samples samples >twice && mv twice samples
	done
	{ pipe_start && for _ in {1..256}; do cat samples; done | compressed -1; } >bomb.data
	run -0 capped 64 verify bomb.data --json -
	assert_equal "$(jq .records.SAMPLE <<<"$output")" $((256 << 17))
}

@test "a recorder's line of 200 MB is a finding" {
	need perf-events
	cat >flood.ini <<-'EOF'
		command = sh -c 'trap "exit 0" INT; echo perftorture-lines 1; head -c 200M /dev/zero | tr "\0" x; echo ready >&2; read -r _' {pid}
		ready = ready
		carriers = fault
	EOF
	printf 'carrier = page-fault\nevents = 100\n' >small.ini
	# The workload reserves 64 GB of addresses, so here the cap is on what is written to.
	# shellcheck disable=SC2016 # the inner shell expands these
	run -1 bash -c 'ldd "$0" | grep -q libasan || ulimit -d 100000; exec "$0" "$@"' \
		"$BUILD/perftorture" replay small.ini --recorder ./flood.ini --no-blame
	assert_output --partial "longer than the limit of 4096 bytes"
}
