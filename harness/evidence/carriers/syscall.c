// SPDX-License-Identifier: GPL-2.0-only
/*
 * Stamps in the unused arguments of a system call, which has room for everything.
 * Arguments 3 to 5 say who, which and a check word, since write() needs the others.
 */
#include <sys/syscall.h>
#include <unistd.h>

#include "evidence/carriers/carrier.h"

#define TID_BITS 22

static u64 identity_word(const struct ledger *ledger, u32 stream, u32 tid)
{
	return (u64)ledger->run << 32 | (u64)stream << TID_BITS | tid;
}

static u64 identity_of(const struct stream *stream)
{
	return identity_word(stream->ledger, stream->index, stream->tid);
}

static u64 check_word(u64 identity, u64 seq)
{
	return mix64(identity + mix64(seq + 1));
}

/* Argument 0, 1 or 2 of a call that does not use them. */
static u64 filler(const struct ledger *ledger, u64 check, unsigned int argument)
{
	return ledger->payload == PAYLOAD_PLAIN ? 0 : mix64(check + argument + 1);
}

static inline int emit(struct stream *stream, u64 seq)
{
	const struct ledger *ledger = stream->ledger;
	u64 identity = identity_of(stream), check = check_word(identity, seq);

	syscall(ledger->syscall, filler(ledger, check, 0), filler(ledger, check, 1),
		filler(ledger, check, 2), identity, seq, check);
	return 0;
}

static void flood(struct stream *stream, u64 events)
{
	while (events--) {
		u64 seq = ledger__emitted(stream->slot);

		emit(stream, seq);
		ledger__note(stream->slot, seq + 1);
	}
}

static int emit_in_write(struct stream *stream, u64 seq, int fd)
{
	u64 identity = identity_of(stream);
	long wrote =
		syscall(SYS_write, (long)fd, "t", 1L, identity, seq, check_word(identity, seq));

	return wrote == 1 ? 0 : fail(-errno, "write: %m");
}

/* write() has a use of its own for the first three arguments. */
static inline bool has_fillers(const struct ledger *ledger, const u64 *words, u64 check)
{
	return (ledger->format == 1 ? ledger->syscall == SYS_write : ledger->writes) ||
	       !((words[0] ^ filler(ledger, check, 0)) | (words[1] ^ filler(ledger, check, 1)) |
		 (words[2] ^ filler(ledger, check, 2)));
}

static enum stamp_reading decode(const struct ledger *ledger, const u64 *words, struct stamp *stamp)
{
	u64 identity = words[3], check = words[5];

	if (words[6] != ledger->syscall)
		return STAMP_FOREIGN;
	if (identity >> 32 != ledger->run)
		return STAMP_DISOWNED;
	stamp->stream = (u32)low_bits(identity >> TID_BITS, STREAM_BITS);
	stamp->tid = (u32)low_bits(identity, TID_BITS);
	stamp->seq = words[4];
	return check == check_word(identity, stamp->seq) && has_fillers(ledger, words, check) ?
		       STAMP_INTACT :
		       STAMP_DAMAGED;
}

static size_t count_next(const struct ledger *ledger, const struct stamp *last,
			 const struct like_samples *samples)
{
	u64 identity = identity_word(ledger, last->stream, last->tid);

	for (size_t i = 0; i < samples->count; i++) {
		u64 seq = last->seq + 1 + i, check = check_word(identity, seq), words[7];

		memcpy(words, samples->fields[0] + i * samples->size, 6 * sizeof(u64));
		memcpy(&words[6], samples->fields[1] + i * samples->size, sizeof(u64));
		if ((words[3] ^ identity) | (words[4] ^ seq) | (words[5] ^ check) |
			    (words[6] ^ ledger->syscall) ||
		    !has_fillers(ledger, words, check))
			return i;
	}
	return samples->count;
}

static const char *filter(const struct ledger *ledger)
{
	return text__keepf("id==%u", ledger->syscall);
}

static unsigned int width(const struct ledger *ledger)
{
	return 64;
}

static const struct carrier system_call = {
	.name = "syscall",
	.id = 0,
	.need = "tracepoints",
	.summary = "stamps in the arguments of system calls",
	.sample_bytes = 104,
	.event = "raw_syscalls:sys_enter",
	.fields = { { "args", 6 }, { "id", 1 } },
	.words = { "arg0", "arg1", "arg2", "arg3", "arg4", "arg5", "id" },
	.filter = filter,
	.emit = emit,
	.emit_in_write = emit_in_write,
	.flood = flood,
	.decode = decode,
	.count_next = count_next,
	.width = width,
};
REGISTER(carrier, system_call);
