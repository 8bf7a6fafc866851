/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A carrier is the kind of event in which stamps travel. Each is one file that
 * says which event to select, emits a stamp in it, and decodes one.
 *
 * A narrow carrier holds only the low bits of the sequence number, scrambled with
 * a key that is the run's and the stream's. Damage then gives a number far from
 * any that was emitted, which serves as its check word.
 */
#ifndef CARRIERS_CARRIER_H
#define CARRIERS_CARRIER_H

#include "base/text.h"
#include "evidence/ledger.h"

_Static_assert(sizeof(long) == 8, "stamps need 64-bit registers and addresses");

/* The most numbers that an event has to offer. */
#define STAMP_WORDS 7

struct stamp {
	u32 stream;
	u32 tid; /* 0 where the carrier has no room for it */
	u64 seq; /* only as many low bits as the carrier is wide are known */
};

enum stamp_reading {
	STAMP_FOREIGN,	/* not a stamp of this run */
	STAMP_DISOWNED, /* the same, but the workload itself causes no such event: there it is
			   damaged */
	STAMP_DAMAGED,
	STAMP_INTACT,
};

/* One sequence of stamps, as the task that emits it sees it. */
struct stream {
	struct ledger *ledger;
	struct ledger_slot *slot;
	const struct carrier *carrier;
	u32 index;
	u32 tid;     /* of the task that is stamping */
	void *state; /* the carrier's own */
};

/* Samples in a row that differ from the record before them only in their times and stamps. */
struct like_samples {
	size_t count, size;
	const u64 *times;
	const u8 *fields[2]; /* where the first has the carrier's, in our byte order */
};

struct carrier {
	const char *name;
	u32 id; /* in ledgers, and so for good. Of those that a workload has, the lowest is its
		   default */
	const char *need; /* the name under which "doctor" shows whether it works here */
	const char *summary;
	bool in_guest;	   /* a KVM guest emits its stamps, and not the stream's own thread */
	bool unprivileged; /* any user may record it */
	u32 sample_bytes;  /* its smallest sample */

	const char *event; /* "system:name" for a tracepoint */
	/* A tracepoint's fields that hold its words, in order. Without any, the word is the
	 * address. */
	struct {
		const char *name;
		u32 words;
	} fields[2];
	const char *words[STAMP_WORDS]; /* their names in descriptions and in the line protocol */
	/* Optional: a tracepoint filter that lets only stamps through. The text lasts. */
	const char *(*filter)(const struct ledger *ledger);

	int (*prepare)(struct ledger *ledger); /* optional: before any stream exists */
	int (*start)(struct stream *stream);   /* optional: in the stream's own task */
	int (*emit)(struct stream *stream, u64 seq);
	/* Optional: writes one byte to fd, with the stamp in that very call. */
	int (*emit_in_write)(struct stream *stream, u64 seq, int fd);
	/* Optional: emits so many and notes each. A call for each costs 5% of a cheap event. */
	void (*flood)(struct stream *stream, u64 events);

	/* The stamp starts out zeroed. Its stream is checked against the ledger afterwards. */
	enum stamp_reading (*decode)(const struct ledger *ledger, const u64 *words,
				     struct stamp *stamp);
	/* Optional, for floods: how many samples hold the stamps that follow last, intact. */
	size_t (*count_next)(const struct ledger *ledger, const struct stamp *last,
			     const struct like_samples *samples);
	/* How many bits of the sequence number it holds. */
	unsigned int (*width)(const struct ledger *ledger);
};

DECLARE_REGISTRY(carrier);

/* By name, or by the id in a ledger. NULL if there is none. */
const struct carrier *carrier__find(const char *name);
const struct carrier *carrier__of(const struct ledger *ledger);
/* The one with the next higher id; the first for NULL, and NULL after the last. */
const struct carrier *carrier__next(const struct carrier *carrier);
/* The error names the nearest carrier. */
int carrier__check_name(const char *name);

static inline size_t carrier__fields(const struct carrier *carrier)
{
	return !!carrier->fields[0].name + (size_t) !!carrier->fields[1].name;
}

static inline bool carrier__is_tracepoint(const struct carrier *carrier)
{
	return carrier__fields(carrier);
}

/* NULL if all of its events are to be recorded. */
static inline const char *carrier__filter(const struct carrier *carrier,
					  const struct ledger *ledger)
{
	return carrier->filter ? carrier->filter(ledger) : NULL;
}

static inline enum stamp_reading stamp__read(const struct carrier *carrier,
					     const struct ledger *ledger, const u64 *words,
					     struct stamp *stamp)
{
	enum stamp_reading reading;

	*stamp = (struct stamp){};
	reading = carrier->decode(ledger, words, stamp);
	return reading == STAMP_INTACT && stamp->stream >= ledger->streams ? STAMP_DAMAGED :
									     reading;
}

/* For carriers' own use. */

#define STREAM_BITS 10
_Static_assert(LEDGER_MAX_STREAMS <= 1u << STREAM_BITS, "every stream has a number");

static inline u64 low_bits(u64 word, unsigned int bits)
{
	return word & ((1ULL << bits) - 1);
}

static inline u64 stamp__key(const struct ledger *ledger, u32 stream)
{
	return mix64((u64)ledger->run << 32 | stream);
}

/* A sequence number's low 32 bits, scrambled so that the low N bits of each give those of the
 * other. */
u32 stamp__scramble(const struct ledger *ledger, u32 stream, u64 seq);
u32 stamp__unscramble(const struct ledger *ledger, u32 stream, u32 value);

#endif
