/* SPDX-License-Identifier: GPL-2.0-only */
/* Turns a perf.data into evidence. */
#ifndef RECORDER_RECORDING_H
#define RECORDER_RECORDING_H

#include "check/judge.h"
#include "perfdata/perfdata.h"

#define COUNTED_TYPES 128

/* What a recording held, apart from its evidence. Zeroed, it can sum up a series. */
struct recording {
	u64 records[COUNTED_TYPES]; /* by type */
	u64 sample_bytes;	    /* as stored; of compressed records, all */
	u64 loss_reports;	    /* the counts of them all, though totals repeat LOST records */
	u64 digest;		    /* of every sample's thread and time, in any order */
	u64 stamped_samples, with_callchain, with_stack, with_group;
	struct perf_event_attr attr; /* of the stamped event */
	bool has_stamped_event, lost_totals, frequency, directory, pipe;
	bool untimed;	  /* the samples of some event have no time */
	bool undescribed; /* some file lacks the stamped event */
	bool unreadable;
};

/*
 * Reads the file, and feeds it to the judge as one source. "known" has what the
 * file cannot tell. With no judge, it only fills in the summary.
 */
void recording__read(struct recording *recording, const char *path, const struct ledger *ledger,
		     const struct source *known, struct judge *judge);

/* The same, from a reader that is open. */
void recording__feed(struct recording *recording, struct perfdata *reader,
		     const struct ledger *ledger, const struct source *known, struct judge *judge);
/* Only counts the records by type. Returns the loss that the recording reports, of any event. */
u64 recording__count(struct recording *recording, struct perfdata *reader);

static inline u64 recording__digest(u32 tid, u64 time)
{
	return (time ^ (u64)tid << 42) * (time | 1);
}

#endif
