// SPDX-License-Identifier: GPL-2.0-only
/*
 * Stamps in what a KVM guest hands to its own guest on entering it (AMD SVM).
 *
 * The low 8 bits are the vector of an injected event whose valid bit stays clear; a
 * kernel may mask that field's reserved bits. The other 19 are the low bits of the
 * address at which the nested guest starts, below the stream and 10 bits of the run.
 *
 * Ledgers of format 1 had all 31 bits in the event, and the run and stream as address.
 */
#include "evidence/carriers/kvm_guest.h"

#define VECTOR_BITS 8
#define ADDRESS_BITS 19
#define RUN_BITS 10

_Static_assert(RUN_BITS + STREAM_BITS + ADDRESS_BITS <= NESTED_ADDRESS_BITS, "it can be entered");

static unsigned int width(const struct ledger *ledger)
{
	return ledger->format == 1 ? 31 : VECTOR_BITS + ADDRESS_BITS;
}

static u64 first_tag(const struct ledger *ledger)
{
	return (u32)((ledger->format == 1 ? ledger->run : low_bits(ledger->run, RUN_BITS))
		     << STREAM_BITS);
}

static int start(struct stream *stream)
{
	return kvm_guest__start(stream, true);
}

static int emit(struct stream *stream, u64 seq)
{
	u32 value = stamp__scramble(stream->ledger, stream->index, seq);
	u64 tag = first_tag(stream->ledger) + stream->index;

	kvm_guest__aim(stream->state, (u8)value,
		       tag << ADDRESS_BITS | low_bits(value >> VECTOR_BITS, ADDRESS_BITS));
	return kvm_guest__emit(stream->state, value);
}

static enum stamp_reading decode(const struct ledger *ledger, const u64 *words, struct stamp *stamp)
{
	unsigned int in_address = ledger->format == 1 ? 0 : ADDRESS_BITS;
	unsigned int in_event = width(ledger) - in_address;
	u64 stream = (words[1] >> in_address) - first_tag(ledger);
	u64 value = low_bits(words[1], in_address) << in_event | words[0];

	if (stream >= LEDGER_MAX_STREAMS)
		return STAMP_FOREIGN;
	stamp->stream = (u32)stream;
	stamp->seq = low_bits(stamp__unscramble(ledger, stamp->stream, (u32)value), width(ledger));
	return words[0] >> in_event ? STAMP_DAMAGED : STAMP_INTACT;
}

static const struct carrier nested = {
	.name = "nested",
	.id = 3,
	.need = "nested-kvm",
	.summary = "stamps in the entries of nested guests",
	.in_guest = true,
	.sample_bytes = 48,
	.event = "kvm:kvm_nested_vmenter",
	.fields = { { "event_inj", 1 }, { "nested_rip", 1 } },
	.words = { "event_inj", "nested_rip" },
	.start = start,
	.emit = emit,
	.decode = decode,
	.width = width,
};
REGISTER(carrier, nested);
