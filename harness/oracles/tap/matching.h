/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Holds a recording against the tap's copies of its rings. Nothing but its content ties a record to
 * a ring, so each is looked for in all: at the place where a ring had got to, and failing that in
 * a window ahead of it. Memory does not grow with the recording.
 */
#ifndef TAP_MATCHING_H
#define TAP_MATCHING_H

#include "oracles/stamps/accounting.h"
#include "oracles/tap/ring_survey.h"

/* Some records, and the first of them in words. */
struct lot {
	u64 records, bytes;
	u64 sum; /* of their hashes */
	char first[300];
};

/* One file of the recording, as it was read. */
struct compared_file {
	struct summary summary; /* only whether it is unreadable, and why */
	u64 unread_records;	/* of the rings, that belonged in it and could not be looked for */
};

struct matching {
	struct compared_file *files; /* one for each source */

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
	bool ends_on_full_block; /* a last compressed record has no room for more */
};

/* The surveys are those of the evidence's rings. */
void matching__make(struct matching *matching, const struct evidence *evidence,
		    const struct ring_survey *surveys);
void matching__free(struct matching *matching);

#endif
