/* SPDX-License-Identifier: GPL-2.0-only */
/* The books: which stamps have been seen, one bit each, and what loss has been reported. */
#ifndef CHECK_BOOKS_H
#define CHECK_BOOKS_H

#include "evidence/history.h"
#include "evidence/record.h"
#include "ledger/stamp.h"

struct account {
	u64 *seen; /* bit N is the stamp ledger->first + N */
	u64 end;   /* the first sequence number that was not emitted */
	u64 recorded;
	size_t window;	/* in which its last stamp lay */
	VEC(int) lanes; /* by ring: 1 + the lane */
};

struct books {
	const struct ledger *ledger;
	const struct history *history;
	struct source source; /* being fed, or fed last */
	unsigned int sources;
	bool whole; /* all that the recorder wrote could be read, so absence means something */

	struct account *accounts; /* one a stream */
	int lanes;
	u64 recorded;  /* intact stamps, each counted once; or counts, where that is all there is */
	u64 unstamped; /* samples of the stamped event that bear no stamp; never overstated */
	u64 unstamped_seen; /* the same, repeats and all: never understated */
	u64 rounds;
	u64 *objections; /* the offences of all checkers */

	u64 ring_lost; /* by LOST records */
	bool has_totals;
	u64 total_lost, total_lost_by_others; /* by the totals: the stamped event's, the rest's */
	u64 further_lost;
};

void books__open(struct books *books, const struct ledger *ledger, const struct history *history);
void books__close(struct books *books);

/* Where a stream's span in a window begins. Any window up to one past the last will do. */
u64 books__span_start(const struct books *books, size_t window, u32 stream);
/* The first stamp in [from, to) that was, or was not, seen; "to" if there is none. */
u64 books__next(const struct books *books, u32 stream, u64 from, u64 to, bool seen);
/* One past the last stamp in [from, to) that was seen; "from" if none was. */
u64 books__seen_until(const struct books *books, u32 stream, u64 from, u64 to);
u64 books__count_missing(const struct books *books, u32 stream, u64 from, u64 to);
/* What a sound recorder owes for a span, given what this one can count. Never DEMAND_CLOSING. */
enum demand books__demand(const struct books *books, const struct span *span);
/* How many events were emitted under a demand. */
u64 books__emitted(const struct books *books, enum demand demand);

/* The stamped event's loss, as the recorder reports it. Totals and LOST records are never added. */
u64 books__reported_lost(const struct books *books);
/* How much of a report may be records other than stamps: by the totals, or by LOST records. */
u64 books__slack(const struct books *books, bool by_totals);

/* Sums of counts from a recording, and of bounds, stop at UNBOUNDED. */
static inline u64 add_capped(u64 a, u64 b)
{
	return a + b < a ? UNBOUNDED : a + b;
}

static inline u64 excess(u64 a, u64 over)
{
	return a > over ? a - over : 0;
}

#endif
