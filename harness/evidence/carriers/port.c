// SPDX-License-Identifier: GPL-2.0-only
/* Stamps in what a KVM guest writes to a port. Each stream has a guest and a port of its own. */
#include "evidence/carriers/kvm_guest.h"

static int start(struct stream *stream)
{
	return kvm_guest__start(stream, false);
}

static int emit(struct stream *stream, u64 seq)
{
	return kvm_guest__emit(stream->state, stamp__scramble(stream->ledger, stream->index, seq));
}

static enum stamp_reading decode(const struct ledger *ledger, const u64 *words, struct stamp *stamp)
{
	if (words[1] - PORT_BASE >= LEDGER_MAX_STREAMS)
		return STAMP_FOREIGN;
	stamp->stream = (u32)(words[1] - PORT_BASE);
	stamp->seq = stamp__unscramble(ledger, stamp->stream, (u32)words[0]);
	return words[0] >> 32 ? STAMP_DAMAGED : STAMP_INTACT;
}

static unsigned int width(const struct ledger *ledger)
{
	return 32;
}

static const struct carrier port = {
	.name = "port",
	.id = 2,
	.need = "kvm",
	.summary = "stamps in a guest's port writes, for the workload exitflood",
	.in_guest = true,
	.sample_bytes = 48,
	.event = "kvm:kvm_pio",
	.fields = { { "val", 1 }, { "port", 1 } },
	.words = { "val", "port" },
	.start = start,
	.emit = emit,
	.decode = decode,
	.width = width,
};
REGISTER(carrier, port);
