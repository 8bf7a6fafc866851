/* SPDX-License-Identifier: GPL-2.0-only */
/* What a decoder has made of one source as a whole. */
#ifndef VERDICT_SUMMARY_H
#define VERDICT_SUMMARY_H

#include "formats/perfdata/features.h"

#define COUNTED_TYPES 128

/* How a counter showed the stamped event. */
struct counts_shown {
	u64 lines, json_lines, thread_lines;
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
	u64 last_block;		    /* the largest of the compressed records that end its parts */
	u64 stamped_samples, with_group;
	struct perf_event_attr attr; /* of the stamped event */
	struct features features;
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

#endif
