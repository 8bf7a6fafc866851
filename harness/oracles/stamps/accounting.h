/* SPDX-License-Identifier: GPL-2.0-only */
/* What checkers share: which stamps have been seen, one bit each, and what loss has been reported.
 */
#ifndef STAMPS_ACCOUNTING_H
#define STAMPS_ACCOUNTING_H

#include <linux/perf_event.h>

#include "evidence/evidence.h"
#include "formats/perfdata/perfdata.h"

#define COUNTED_TYPES 128

/* How a counter showed the stamped event. */
struct counts_shown {
	u64 lines, json_lines;
	double time;	/* of the last interval; 0 if there were none */
	u64 steps_back; /* intervals that are older than the one before */
	bool has_sum;	/* of the intervals, after them */
	u64 sum;
};

/* What a source held, apart from its records. Most of it is known only of perf.data. */
struct summary {
	u64 records[COUNTED_TYPES]; /* by type */
	u64 bytes;		    /* on disk */
	u64 sample_bytes;	    /* as stored; of compressed records, all */
	u64 loss_reports;	    /* the counts of them all, though totals repeat LOST records */
	u64 digest;		    /* the sum of sample__digest() over all samples */
	u64 stamped_samples, with_callchain, with_stack, with_group;
	struct perf_event_attr attr; /* of the stamped event */
	struct counts_shown counts;
	bool is_perf_data, has_stamped_event, compressed, directory, pipe;
	u32 firing_members; /* of the stamped event's group, which readers show as samples */
	bool reads_counts;  /* the samples of some event do */
	bool untimed;	    /* the samples of some event have no time */
	bool unsupported;   /* a counter says that it could not count the stamped event */
	bool unreadable;
	const char *error; /* of perf.data: a lasting text that says why */
	enum perfdata_damage damage;
};

static inline u64 sample__digest(u32 tid, u64 time)
{
	return (time ^ (u64)tid << 42) * (time | 1);
}

struct account {
	u64 *seen; /* bit N is the stamp ledger->first + N */
	u64 end;   /* the first sequence number that was not emitted */
	u64 recorded;
	size_t window;	/* in which its last stamp lay */
	VEC(int) lanes; /* by ring: 1 + the lane */
};

struct accounting {
	const struct ledger *ledger;
	const struct evidence *evidence;
	struct span *spans; /* the evidence's, with what a recorder that gave up no longer owes */
	struct earlier earlier; /* zero but in the epoch of a soak that has the totals */
	bool unpaced;		/* overwrite rings were read while streams ran */
	struct summary
		*summaries;   /* one for each of the evidence's sources; NULL if none was read */
	struct source source; /* being fed, or fed last */
	unsigned int sources;
	bool no_stamps; /* the recorder was not asked for each of them */
	bool whole;	/* all that the recorder wrote could be read, so absence means something */

	struct account *accounts; /* one a stream */
	int lanes;
	u64 recorded;  /* intact stamps, each counted once; or counts, where that is all there is */
	u64 unstamped; /* samples of the stamped event that bear no stamp; never overstated */
	u64 unstamped_seen; /* the same, repeats and all: never understated */
	u64 sample_size;    /* of the smallest stamped sample; 0 if not known */
	u64 rounds;
	u64 *violations; /* the violations of all checkers */

	u64 ring_lost; /* by LOST records */
	bool has_totals;
	u64 total_lost, total_lost_by_others; /* by the totals: the stamped event's, the rest's */
	u64 further_lost;
};

void accounting__open(struct accounting *accounting, const struct evidence *evidence);
/* The events of short-lived tasks turn out not to have been asked for. */
void accounting__forbid_children(struct accounting *accounting);
void accounting__close(struct accounting *accounting);

static inline const struct span *accounting__span(const struct accounting *accounting,
						  size_t window, u32 stream)
{
	return &accounting->spans[window * accounting->ledger->streams + stream];
}

/* Where a stream's span in a window begins. Any window up to one past the last will do. */
u64 accounting__span_start(const struct accounting *accounting, size_t window, u32 stream);
/* What all streams emitted in it. */
u64 accounting__window_events(const struct accounting *accounting, size_t window);
/* The first stamp in [from, to) that was, or was not, seen; "to" if there is none. */
u64 accounting__next(const struct accounting *accounting, u32 stream, u64 from, u64 to, bool seen);
/* One past the last stamp in [from, to) that was seen; "from" if none was. */
u64 accounting__seen_until(const struct accounting *accounting, u32 stream, u64 from, u64 to);
u64 accounting__count_missing(const struct accounting *accounting, u32 stream, u64 from, u64 to);
/* What a sound recorder owes for a span, given what this one can count. Never DEMAND_CLOSING. */
enum demand accounting__demand(const struct accounting *accounting, const struct span *span);
/* How many events were emitted under a demand. */
u64 accounting__emitted(const struct accounting *accounting, enum demand demand);

/* The stamped event's loss, as the recorder reports it. Totals and LOST records are never added. */
u64 accounting__reported_lost(const struct accounting *accounting);
/* How much of a report may be records other than stamps: by the totals, or by LOST records. */
u64 accounting__slack(const struct accounting *accounting, bool by_totals);

/* Concludes "skip", and returns true, if loss at the very end happened where nothing can count it.
 */
bool accounting__end_is_uncounted(const struct accounting *accounting, struct result *result);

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
