// SPDX-License-Identifier: GPL-2.0-only
/* Emitting one stamped event, and noting it in the ledger. */
#include <unistd.h>

#include "workloads/workload.h"

/* As much as a recorder of DWARF call graphs copies by default. */
#define STACK_NOISE_WORDS (8192 / sizeof(u64))

void workload__give_up(struct ledger *ledger, const char *what)
{
	snprintf(ledger->failure, sizeof(ledger->failure), "%s%s%s", what, errno ? ": " : "",
		 errno ? strerror(errno) : "");
	complain("%s", ledger->failure);
	_exit(EXIT_BROKEN);
}

void workload__check(struct ledger *ledger, int err)
{
	if (!err)
		return;
	errno = 0;
	workload__give_up(ledger, last_error());
}

/* With a descriptor, a byte is written to it too. */
static inline void emit(struct stream *stream, int fd)
{
	const struct carrier *carrier = stream->carrier;
	u64 seq = ledger__emitted(stream->slot);
	int err;

	if (fd >= 0 && carrier->emit_in_write) {
		err = carrier->emit_in_write(stream, seq, fd);
	} else {
		err = carrier->emit(stream, seq);
		if (!err && fd >= 0 && write(fd, "t", 1) != 1)
			err = fail(-EIO, "write: %m");
	}
	if (err)
		workload__check(stream->ledger, err);
	ledger__note(stream->slot, seq + 1);
}

static __attribute__((noinline)) void emit_below_noise(struct stream *stream, int fd)
{
	u64 state =
		stamp__key(stream->ledger, stream->index) ^ mix64(ledger__emitted(stream->slot));
	volatile u64 noise[STACK_NOISE_WORDS];

	for (size_t i = 0; i < STACK_NOISE_WORDS; i++)
		noise[i] = random_next(&state);
	emit(stream, fd);
	(void)noise[0];
}

void stream__stamp_write(struct stream *stream, int fd)
{
	if (stream->ledger->payload == PAYLOAD_STACK)
		emit_below_noise(stream, fd);
	else
		emit(stream, fd);
}

void stream__stamp(struct stream *stream)
{
	stream__stamp_write(stream, -1);
}

void stream__flood(struct stream *stream, u64 events)
{
	bool noisy = stream->ledger->payload == PAYLOAD_STACK;

	if (!noisy && stream->carrier->flood) {
		stream->carrier->flood(stream, events);
		return;
	}
	while (events--) {
		if (noisy)
			emit_below_noise(stream, -1);
		else
			emit(stream, -1);
	}
}
