// SPDX-License-Identifier: GPL-2.0-only
/* Streams 0 and 1 are a pair, 2 and 3, and so on. A stream with no partner is its own. */
#include <fcntl.h>

#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "workloads/workload.h"

static int inbox[LEDGER_MAX_STREAMS][2];

static void prepare(struct ledger *ledger)
{
	file__allow_many();
	for (u32 i = 0; i < ledger->streams; i++) {
		if (pipe2(inbox[i], O_CLOEXEC))
			workload__give_up(ledger, "pipe");
	}
}

static void await_token(struct stream *stream)
{
	char token;

	/* Not read(), which in a program with threads pays for being a cancellation point. */
	if (syscall(SYS_read, (long)inbox[stream->index][0], &token, 1L) != 1)
		workload__give_up(stream->ledger, "read");
}

static void exchange(struct stream *stream, u32 partner, u64 rounds)
{
	while (rounds--) {
		if (partner < stream->index)
			await_token(stream);
		stream__stamp_write(stream, inbox[partner][1]);
		if (partner >= stream->index)
			await_token(stream);
	}
}

static void burst(struct stream *stream, u64 events)
{
	const struct ledger *ledger = stream->ledger;
	u32 partner = stream->index ^ 1;
	bool paired = partner < ledger->streams && !ledger->slots[partner].ended;

	/* Partners' shares differ by one at most; the amounts are set before either starts. */
	u64 together = paired ? MIN(events, ledger->slots[partner].amount) : 0;

	exchange(stream, partner, together);
	exchange(stream, stream->index, events - together);
}

static void single(struct stream *stream)
{
	exchange(stream, stream->index, 1);
}

static const struct workload pingpong = {
	.name = "pingpong",
	.summary = "pairs of threads or processes that pass a token through pipes",
	.syscall = SYS_write,
	.writes = true,
	.prepare = prepare,
	.burst = burst,
	.single = single,
};
REGISTER(workload, pingpong);
