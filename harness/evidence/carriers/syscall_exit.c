// SPDX-License-Identifier: GPL-2.0-only
/*
 * Stamps in what a system call returns. lseek() on a file in memory returns any offset
 * below 2^63 that it is given. From the top, a stamp has a mark of the run, the stream
 * and the scrambled sequence number.
 */
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "evidence/carriers/carrier.h"

#define SEQ_BITS 32
#define MARK_SHIFT (SEQ_BITS + STREAM_BITS)
#define MARK_BITS (63 - MARK_SHIFT)

static int file = -1;

/* Its top bit is set, which no address and no real offset has. */
static u64 mark_of(const struct ledger *ledger)
{
	return 1ULL << (MARK_BITS - 1) | low_bits(ledger->run, MARK_BITS - 1);
}

static int prepare(struct ledger *ledger)
{
	file = memfd_create("stamps", MFD_CLOEXEC);
	return file < 0 ? fail(-errno, "memfd_create: %m") : 0;
}

static int emit(struct stream *stream, u64 seq)
{
	u64 stamp = mark_of(stream->ledger) << MARK_SHIFT | (u64)stream->index << SEQ_BITS |
		    stamp__scramble(stream->ledger, stream->index, seq);

	return lseek(file, (off_t)stamp, SEEK_SET) < 0 ? fail(-errno, "lseek: %m") : 0;
}

static enum stamp_reading decode(const struct ledger *ledger, const u64 *words, struct stamp *stamp)
{
	if (words[0] >> MARK_SHIFT != mark_of(ledger))
		return STAMP_FOREIGN;
	stamp->stream = (u32)low_bits(words[0] >> SEQ_BITS, STREAM_BITS);
	stamp->seq = stamp__unscramble(ledger, stamp->stream, (u32)words[0]);
	return STAMP_INTACT;
}

static const char *filter(const struct ledger *ledger)
{
	return text__keepf("id==%d", SYS_lseek);
}

static unsigned int width(const struct ledger *ledger)
{
	return SEQ_BITS;
}

static const struct carrier syscall_exit = {
	.name = "syscall-exit",
	.id = 4,
	.need = "exit-tracepoint",
	.summary = "stamps in what system calls return",
	.sample_bytes = 64,
	.event = "raw_syscalls:sys_exit",
	.fields = { { "ret", 1 } },
	.words = { "ret" },
	.filter = filter,
	.prepare = prepare,
	.emit = emit,
	.decode = decode,
	.width = width,
};
REGISTER(carrier, syscall_exit);
