// SPDX-License-Identifier: GPL-2.0-only
#include "ledger/stamp.h"

#include <sys/syscall.h>

#define GUEST_STEP_INVERSE 0x0e8b2f51u

_Static_assert((u32)(GUEST_STEP *GUEST_STEP_INVERSE) == 1, "a step can be undone");
_Static_assert(LEDGER_MAX_STREAMS <= 1u << SYSCALL_STREAM_BITS, "every stream has a number");

static u64 low_bits(u64 word, unsigned int bits)
{
	return word & ((1ULL << bits) - 1);
}

static enum stamp_reading read_syscall(const struct ledger *ledger, const u64 *words,
				       struct stamp *stamp)
{
	u64 identity = words[3], check = words[5];

	if (identity >> 32 != ledger->run || words[6] != ledger->syscall)
		return STAMP_FOREIGN;
	stamp->stream = (u32)low_bits(identity >> SYSCALL_TID_BITS, SYSCALL_STREAM_BITS);
	stamp->tid = (u32)low_bits(identity, SYSCALL_TID_BITS);
	stamp->seq = words[4];
	if (check != stamp__check_word(identity, stamp->seq))
		return STAMP_DAMAGED;
	for (unsigned int i = 0; i < 3 && ledger->syscall != SYS_write; i++) {
		if (words[i] != stamp__filler(ledger, check, i))
			return STAMP_DAMAGED;
	}
	return STAMP_INTACT;
}

unsigned int stamp__fault_share(const struct ledger *ledger)
{
	unsigned int bits = FAULT_REGION_BITS;

	for (u32 rest = ledger->streams - 1; rest; rest >>= 1)
		bits--;
	return bits;
}

/* The low bits of seq choose the page; the rest, plus a hash of those, the byte in it. */
u64 stamp__fault_address(const struct ledger *ledger, u32 stream, u64 seq)
{
	unsigned int share = stamp__fault_share(ledger), page_bits = share - ledger->page_shift;
	u64 page = low_bits(seq, page_bits);
	u64 byte = mix64(stamp__key(ledger, stream) + page) + (seq >> page_bits);

	return ledger->fault_base + ((u64)stream << share) + (page << ledger->page_shift) +
	       low_bits(byte, ledger->page_shift);
}

static enum stamp_reading read_fault(const struct ledger *ledger, u64 address, struct stamp *stamp)
{
	unsigned int share = stamp__fault_share(ledger), page_bits = share - ledger->page_shift;
	u64 offset = address - ledger->fault_base;
	u64 page = low_bits(offset >> ledger->page_shift, page_bits), lap;

	if (offset >> FAULT_REGION_BITS)
		return STAMP_FOREIGN;
	stamp->stream = (u32)(offset >> share);
	lap = offset - mix64(stamp__key(ledger, stamp->stream) + page);
	stamp->seq = low_bits(lap, ledger->page_shift) << page_bits | page;
	return STAMP_INTACT;
}

static enum stamp_reading read_guest(const struct ledger *ledger, u64 value, u64 stream,
				     struct stamp *stamp)
{
	u32 steps = (u32)value - (u32)stamp__key(ledger, (u32)stream);

	if (stream >= LEDGER_MAX_STREAMS)
		return STAMP_FOREIGN;
	stamp->stream = (u32)stream;
	stamp->seq = low_bits((u32)(steps * GUEST_STEP_INVERSE), stamp__width(ledger));
	return value >> stamp__width(ledger) ? STAMP_DAMAGED : STAMP_INTACT;
}

enum stamp_reading stamp__read(const struct ledger *ledger, const u64 *words, struct stamp *stamp)
{
	enum stamp_reading reading;

	*stamp = (struct stamp){};
	if (ledger->carrier == CARRIER_SYSCALL)
		reading = read_syscall(ledger, words, stamp);
	else if (ledger->carrier == CARRIER_FAULT)
		reading = read_fault(ledger, words[0], stamp);
	else if (ledger->carrier == CARRIER_PORT)
		reading = read_guest(ledger, words[0], words[1] - PORT_BASE, stamp);
	else
		reading = read_guest(ledger, words[0], words[1] - stamp__nested_tag(ledger, 0),
				     stamp);
	return reading == STAMP_INTACT && stamp->stream >= ledger->streams ? STAMP_DAMAGED :
									     reading;
}

unsigned int stamp__width(const struct ledger *ledger)
{
	if (ledger->carrier == CARRIER_SYSCALL)
		return 64;
	if (ledger->carrier == CARRIER_FAULT)
		return stamp__fault_share(ledger);
	return ledger->carrier == CARRIER_PORT ? 32 : 31;
}
