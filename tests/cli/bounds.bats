#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A perf that loses much more than a known bug can is not excused by that bug.

load common

# preloaded: ./wrapper is a perf with the C code from standard input in it.
preloaded() {
	command -v cc >/dev/null || skip "there is no C compiler"
	cc -shared -fPIC -o defect.so -xc -
	wrapper "export LD_PRELOAD=$PWD/defect.so"
}

# thinned PROGRAM: ./wrapper is a perf whose printed events pass through that awk program.
thinned() {
	echo "$1" >thin.awk
	preloaded <<-EOF
		#include <stdio.h>
		#include <stdlib.h>
		#include <string.h>
		#include <unistd.h>

		static char *command;

		__attribute__((constructor)) static void begin(int argc, char **argv)
		{
			static char line[8192];
			char path[4096] = "", *fd;

			unsetenv("LD_PRELOAD");
			if (argc < 3 || strcmp(argv[argc - 2], "-p"))
				return;
			fd = strcmp(argv[1], "kvm") ? "/proc/self/fd/1" : "/proc/self/fd/2";
			readlink(fd, path, sizeof(path) - 1);
			for (int i = 1; i < argc; i++)
				if (!strcmp(argv[i - 1], "-o"))
					strcpy(path, argv[i]);
			sprintf(line, "kept=\$(awk -f '$PWD/thin.awk' '%s'); echo \"\$kept\" >'%s'", path, path);
			command = line;
		}

		__attribute__((destructor)) static void end(void)
		{
			fflush(NULL);
			if (command)
				system(command);
		}
	EOF
}

# lose_events CASE...: each fails, for loss that nothing excuses.
lose_events() {
	run -1 perftorture run --perf ./wrapper --no-blame --json out.json "$@"
	assert_json out.json '.cases | all(.verdict == "fail" and
		any(.findings[]; .kind == "silent-loss" and .known_bug == null))'
}

@test "a perf trace that shows one event in ten fails, in small rings and large" {
	need perf tracepoints libtraceevent
	thinned '!/sys_enter\(/ || seen++ % 10 == 0'
	lose_events live/trace/unsorted/m1/running live/trace-backlog/unsorted live/trace-loss \
		live/queue-chunks
}

@test "a perf top that shows one event in ten fails" {
	need perf tracepoints libtraceevent
	thinned '!/NR / || seen++ % 10 == 0'
	lose_events live/top/m1 live/top-backlog
}

@test "a perf kvm stat live that shows half of the exits fails" {
	need perf kvm-exits
	# shellcheck disable=SC2016 # the fields are awk's
	thinned '$1 == "io" || $1 == "IO_INSTRUCTION" { $2 = int($2 / 2) } 1'
	lose_events live/kvm-backlog
}

@test "a perf record -z that leaves everything in its compressor fails" {
	need perf tracepoints dwarf zstd
	ldd "$(command -v perf)" | grep -q libzstd || skip "this perf does not load libzstd"
	preloaded <<-EOF
		#include <string.h>

		struct buffer {
			void *bytes;
			size_t size, position;
		};

		size_t ZSTD_compressStream(void *stream, struct buffer *out, struct buffer *in)
		{
			in->position = in->size;
			return 0;
		}

		/* A frame opens with a block of 128 KiB, and each flush adds a byte to that. */
		size_t ZSTD_flushStream(void *stream, struct buffer *out)
		{
			static int flushes;

			out->position = flushes++ ? 1 : 10;
			memcpy(out->bytes, "\x28\xb5\x2f\xfd\x00\x58\xfc\xff\x0f", out->position);
			return 0;
		}
	EOF
	run -1 perftorture run --perf ./wrapper --no-blame --json out.json mode/compress/dwarf
	assert_json out.json '.cases[0] | .recorded == 0 and
		any(.notes[]; contains("more than the known bug compress-tail explains"))'
}
