#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# watch passes only what it has judged, blames only the recorder's faults on it, and harms nothing.
# shellcheck disable=SC2016 # inner shells expand these

load common

OPTIONS=(-B -N --no-bpf-event -e page-faults/period=1/u --data -o perf.data)
PROGRAM=(perftorture workload storm --carrier page-fault --threads 1 --events 3000)

watch() {
	need perf-events perf tap
	run perftorture watch --json out.json "$@"
}

# assert_finding KIND PATTERN
assert_finding() {
	assert_failure 1
	assert_json out.json "any(.cases[0].findings[]; .kind == \"$1\" and (.message | test(\"$2\")))"
}

# then_edit SCRIPT: watches a recording into perf.data, after which that shell script runs.
then_edit() {
	watch -- bash -c "\"\$@\" && $1" script perf record "${OPTIONS[@]}" -e dummy:u -- true
}

# The number of 8 bytes at an offset of perf.data.
word() {
	od -An -tu8 -j "$1" -N 8 perf.data | tr -d ' '
}

# poke OFFSET TEXT
poke() {
	printf %s "$2" | dd of=perf.data bs=1 seek="$1" conv=notrunc status=none
}

# The offset of the section of a feature, by its place among those that perf.data has.
section() {
	word $(($(word 40) + $(word 48) + 16 * $1))
}
export -f word poke section

# preload NAME: builds NAME.so from the C on standard input.
preload() {
	command -v cc >/dev/null || skip "there is no compiler"
	cc -D_GNU_SOURCE -shared -fPIC -x c -o "$1.so" -
}

# A perf in which that statement runs before each ring is mapped.
break_mapping() {
	preload mapping <<-EOF
		#include <errno.h>
		#include <signal.h>
		#include <sys/syscall.h>
		#include <unistd.h>
		void *mmap64(void *at, size_t size, int prot, int flags, int fd, off_t offset)
		{
			if (fd >= 0 && flags == 1 && prot == 3) { $1; }
			return (void *)syscall(SYS_mmap, at, size, prot, flags, fd, offset);
		}
		void *mmap(void *, size_t, int, int, int, off_t) __attribute__((alias("mmap64")));
	EOF
	wrapper 'ulimit -c 0' "export LD_PRELOAD=$PWD/mapping.so"
}

@test "a perf that crashes before it has a ring, or cannot map one, fails" {
	break_mapping 'raise(SIGSEGV)'
	watch -- ./wrapper record "${OPTIONS[@]}" -- true
	assert_finding crash 'SIGSEGV before it was ready'
	watch -- sh -c '"$@"; true' script ./wrapper record "${OPTIONS[@]}" -- true
	assert_finding crash 'SIGSEGV before it was ready'
	break_mapping 'size = (1UL << 42) + getpagesize()'
	watch -- ./wrapper record "${OPTIONS[@]}" -- true
	assert_finding abort 'before it was ready'
	assert_output --partial 'the command line calls for at most'
	break_mapping 'errno = EPERM; return (void *)-1'
	watch -- ./wrapper record "${OPTIONS[@]}" -- true
	assert_finding abort 'Permission error'
}

@test "a mistake in the command line is not blamed on the recorder" {
	local mistake
	for mistake in '-- ./typo' '-e no-such-event true' '-o absent/perf.data true' '-m nonsense true'; do
		# shellcheck disable=SC2086 # these are several words
		watch -- perf record "${OPTIONS[@]}" $mistake
		assert_failure 64
		assert_json out.json '.cases[0].findings == []'
	done
}

@test "a perf under another name is judged by its recording" {
	need perf
	[[ $(head -c 2 "$(command -v perf)") != '#!' ]] || skip "perf is a script"
	cp "$(command -v perf)" sampler
	watch -- sh -c '"$@" && : >perf.data' script ./sampler record "${OPTIONS[@]}" -- true
	assert_finding parse-error 'the file is empty'
}

@test "a script with a second recorder does not pass, and fails if that one's file is damaged" {
	local twice='perf record "$@" -o first.data -- true && perf record "$@" -o second.data -- true'
	watch -- sh -c "$twice" script "${OPTIONS[@]}"
	assert_failure 4
	assert_output --regexp 'second.data is well-formed'
	watch -- sh -c "$twice && truncate -s 600 second.data" script "${OPTIONS[@]}"
	assert_finding parse-error second.data
}

@test "a header with altered attributes, ids or features fails" {
	then_edit 'poke $(($(word 24) + 17)) x'
	assert_finding wrong-header 'other attributes than it was opened with'
	then_edit 'poke $(($(word $(($(word 24) + $(word 16) - 16))) + 5)) x'
	assert_failure 1
	then_edit 'poke $(($(section 0) + 4)) "#"'
	assert_finding wrong-header 'gives the hostname as'
	then_edit 'poke "$(section 3)" xxxx'
	assert_finding wrong-header 'garbled section, that of feature 6'
}

@test "a recording that there was no room to compare in full does not pass" {
	need perf-events perf tap
	run bash -c 'ulimit -S -f 64; exec "$@"' limited perftorture watch -- \
		bash -c 'ulimit -S -f "$(ulimit -H -f)"; exec "$@"' free perf record "${OPTIONS[@]}" -- "${PROGRAM[@]}"
	assert_failure 4
	assert_output --partial 'for lack of space'
}

@test "ring-reread does not excuse a perf that writes all it takes from a ring twice" {
	# Each time in the next round, which is just how a reread looks in the file.
	preload twice <<-'EOF'
		#include <string.h>
		#include <sys/syscall.h>
		#include <unistd.h>
		static char taken[1 << 22];
		static size_t kept;
		ssize_t write(int fd, const void *bytes, size_t size)
		{
			ssize_t done = syscall(SYS_write, fd, bytes, size);
			const unsigned int *type = bytes;

			if (size > 4096 && *type < 64) {
				memcpy(taken + kept, bytes, size);
				kept += size;
			} else if (size == 8 && *type == 68) {
				syscall(SYS_write, fd, taken, kept);
				kept = 0;
			}
			return done;
		}
	EOF
	taskset -cp "$(cut -d' ' -f39 /proc/self/stat)" $BASHPID
	watch -- sh -c 'LD_PRELOAD=$PWD/twice.so "$@" >piped.data' script perf record "${OPTIONS[@]}" -o - -- \
		sh -c 'exec env -u LD_PRELOAD "$@" >/dev/null' program "${PROGRAM[@]}"
	assert_finding duplicate 'seen twice'
}

@test "standard output is the program's, and how that ended is said" {
	need perf-events perf tap
	perftorture watch -- perf record "${OPTIONS[@]}" -- sh -c 'echo mine; ulimit -c 0; kill -SEGV $$' >out 2>said
	assert_equal "$(cat out)" mine
	grep -q '^ok 1 watch' said
	grep -q 'the program ended with signal SIGSEGV' said
}

@test "the evidence holds only what the recorder wrote" {
	echo private | tee data.0 >notes
	watch --keep -- perf record "${OPTIONS[@]}" -o data -- true
	assert_success
	cmp data perftorture-results/watch.1/recording/0
	need every-cpu
	watch --keep -- sh -c '"$@" && cp notes parts' script perf record "${OPTIONS[@]}" --threads -o parts -- true
	assert_success
	[[ -f perftorture-results/watch.2/recording/0/data.0 && ! -e perftorture-results/watch.2/recording/0/notes ]]
}

@test "where it cannot tap or trace, the command runs and its recording is verified" {
	need perf-events perf ptrace
	command -v strace >/dev/null || skip "strace is not installed"
	local denied=(strace -o /dev/null -e 'trace=pidfd_getfd,ptrace' -e)
	run -4 "${denied[@]}" inject=pidfd_getfd:error=EPERM perftorture watch -- perf record "${OPTIONS[@]}" -- touch ran
	assert_output --regexp 'perf.data is well-formed.*the rings were not judged'
	rm ran
	run -1 "${denied[@]}" inject=pidfd_getfd:error=EPERM perftorture watch -- \
		damage size 10 perf record "${OPTIONS[@]}" -- true
	run -4 "${denied[@]}" inject=ptrace:error=EPERM perftorture watch -- perf record "${OPTIONS[@]}" -- touch ran
	assert_output --regexp 'perf.data is well-formed.*the rings were not judged'
	[[ -e ran ]]
}

@test "in a guest, the command's output and errors reach ours" {
	need_guests
	run -4 --separate-stderr perftorture watch --vm=6.12 -- sh -c 'echo mine; echo trouble >&2'
	assert_output mine
	# shellcheck disable=SC2154 # run sets it
	assert_regex "$stderr" trouble
}

# attach_then SCRIPT: watches perf attach to a shell, which then runs a program.
attach_then() {
	rm -f ready go ran
	mkfifo ready go ran
	[[ -e a-long-name ]] || cp "$(command -v bash)" a-long-name
	./a-long-name -c 'echo >ready; read -r <go; ls; echo >ran; read -r <go' >/dev/null 3>&- &
	read -r <ready
	watch -- bash -c "\"\$@\" && $1" script perf record "${OPTIONS[@]}" -p $! -- sh -c 'echo >go; cat ran'
	echo >go
	wait $!
}

@test "what perf says of a process that it attaches to is compared with /proc" {
	need perf-events perf tap
	attach_then true
	assert_success
	overwrite() { echo "printf x | dd of=perf.data bs=1 conv=notrunc seek=\$(grep -aob -m1 '$1' perf.data | sed -n '1s/:.*//p')"; }
	attach_then "$(overwrite vdso)"
	assert_finding sideband 'vdso., described as'
	attach_then "$(overwrite a-long-name)"
	assert_finding sideband "is 'a-long-name', and is described as 'x-long-name'"
}

@test "under run too, and for a plain user, a perf that asks for too large a ring fails" {
	need perf-events perf
	break_mapping 'size = (1UL << 36) + getpagesize()'
	((EUID)) || plain=(setpriv "--bounding-set=-ipc_lock" "--inh-caps=-all")
	run -1 "${plain[@]}" perftorture run --perf ./wrapper --no-blame basic/roomy/storm-faults/attached
	assert_output --regexp 'abort: .*Permission error'
}
