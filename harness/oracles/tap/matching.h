/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Holds a recording against the tap's copies of its rings. Nothing but its content ties a record to
 * a ring, so each is looked for in all: at the place where a ring had got to, and failing that in
 * a window ahead of it. Memory does not grow with the recording.
 */
#ifndef TAP_MATCHING_H
#define TAP_MATCHING_H

#include "oracles/tap/ring_survey.h"
#include "verdict/judge.h"

/* Some records, and the first of them in words. */
struct lot {
	u64 records, bytes;
	u64 sum; /* of their hashes */
	char first[300];
};

struct matching {
	struct comparing *comparing; /* until it is complete */
	/* For each source: the records of the rings that belonged in it, if it cannot be read. */
	u64 *unread_records;

	/* Of the kernel's kinds of record in the recording: */
	struct lot matched;    /* equal, byte for byte, to one in a ring */
	struct lot misordered; /* of those, each that comes after a later one of its ring */
	struct lot repeated;   /* equal to an earlier one */
	struct lot strays;     /* in no copy; which is right where a copy has a gap */
	struct lot made_up;    /* by the recorder, as it may */
	bool reread;	       /* the repeats are what a tail that was set too far back gives */

	/* Of the records that were due in the copies: */
	struct lot missing;
	bool only_the_end; /* of each ring */
	struct lot unread; /* they belonged in a file that is gone or unreadable */

	u64 ring_lost, total_lost; /* as the recording admits: by LOST records, and at exit */
	u64 writers;		   /* the most parts that one file has */
	bool compressed;
};

/* The surveys are those of the evidence's rings. */
void matching__begin(struct matching *matching, const struct evidence *evidence,
		     const struct ring_survey *surveys);
void matching__take(struct matching *matching, const struct decoding *file,
		    const struct perfdata_record *record);
void matching__end_file(struct matching *matching, const struct decoding *file);
void matching__complete(struct matching *matching);

#endif
