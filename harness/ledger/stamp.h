/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Stamps, and how each carrier encodes one in the bits that it has.
 *
 * A system call has room for everything. The narrow carriers hold the low bits
 * of the sequence number, scrambled with a key that is the run's and the
 * stream's: damage turns a stamp into a number far from any that was emitted,
 * which serves as their check word.
 */
#ifndef LEDGER_STAMP_H
#define LEDGER_STAMP_H

#include "ledger/ledger.h"

_Static_assert(sizeof(long) == 8, "stamps need 64-bit registers and addresses");

struct stamp {
	u32 stream;
	u32 tid; /* 0 where the carrier has no room for it */
	u64 seq; /* only its low stamp__width() bits are known */
};

enum stamp_reading {
	STAMP_FOREIGN, /* not a stamp of this run */
	STAMP_DAMAGED,
	STAMP_INTACT,
};

/*
 * The words of an event that may hold a stamp:
 *   CARRIER_SYSCALL  the six arguments, then the call's number
 *   CARRIER_FAULT    the address
 *   CARRIER_PORT     the value, then the port
 *   CARRIER_NESTED   the injected event, then where the nested guest starts
 */
#define STAMP_WORDS 7

enum stamp_reading stamp__read(const struct ledger *ledger, const u64 *words, struct stamp *stamp);
/* How many bits of the sequence number the ledger's carrier holds. */
unsigned int stamp__width(const struct ledger *ledger);

static inline u64 stamp__key(const struct ledger *ledger, u32 stream)
{
	return mix64((u64)ledger->run << 32 | stream);
}

/* Arguments 3 to 5 are the stamp, since write() needs the others. */
#define SYSCALL_TID_BITS 22
#define SYSCALL_STREAM_BITS 10

static inline u64 stamp__identity(const struct ledger *ledger, u32 stream, u32 tid)
{
	return (u64)ledger->run << 32 | (u64)stream << SYSCALL_TID_BITS | tid;
}

static inline u64 stamp__check_word(u64 identity, u64 seq)
{
	return mix64(identity + mix64(seq + 1));
}

/* Argument 0, 1 or 2 of a call that does not use them. */
static inline u64 stamp__filler(const struct ledger *ledger, u64 check, unsigned int argument)
{
	return ledger->payload == PAYLOAD_PLAIN ? 0 : mix64(check + argument + 1);
}

/*
 * Page faults fall in a region of 2^36 bytes, which even 39-bit address spaces
 * have room for. Each stream has a share, and walks through its pages in order.
 */
#define FAULT_REGION_BITS 36
#define FAULT_MAX_PAGE_SHIFT 18

/* log2 of the bytes in each stream's share. */
unsigned int stamp__fault_share(const struct ledger *ledger);
u64 stamp__fault_address(const struct ledger *ledger, u32 stream, u64 seq);

/*
 * A guest's stamps advance by one addition: value(seq + 1) = value(seq) + GUEST_STEP.
 * A port write puts all 32 bits on port PORT_BASE + stream. A nested entry puts
 * the low 31 in EVENTINJ, whose valid bit stays clear, and enters at the address
 * stamp__nested_tag(): event_inj and nested_rip of kvm:kvm_nested_vmenter.
 */
#define GUEST_STEP 0x9e3779b1u
#define PORT_BASE 0x4000u
#define NESTED_VALUE_MASK 0x7fffffffu

static inline u32 stamp__guest_value(const struct ledger *ledger, u32 stream, u64 seq)
{
	return (u32)stamp__key(ledger, stream) + (u32)seq * GUEST_STEP;
}

static inline u32 stamp__nested_tag(const struct ledger *ledger, u32 stream)
{
	return ledger->run << SYSCALL_STREAM_BITS | stream;
}

#endif
