/* SPDX-License-Identifier: GPL-2.0-only */
/* What the tap's copy of one ring shows by itself, with no recording. */
#ifndef TAP_RING_SURVEY_H
#define TAP_RING_SURVEY_H

#include "oracles/tap/observations.h"

struct ring_survey {
	const struct ring *ring;
	bool judged;		/* not one that the recorder reads for its own ends */
	bool damaged;		/* the copy */
	u64 due;		/* the place up to which the recorder answers for it */
	u64 copied, copied_due; /* bytes: in all, and before that place */
	u64 records_due, records;
	VEC(u64) file_starts; /* the tail, as each file of the output was begun */

	u64 fullest;		      /* bytes that were unread at one time */
	u64 lost, most_lost;	      /* by its LOST records: in all, and by the largest */
	double first_full, last_full; /* seconds; when it was first and last seen to overflow */
	bool overflowed;

	u64 bad_tails;
	char first_bad_tail[120];
};

void ring_survey__make(struct ring_survey *survey, const struct evidence *evidence, size_t index);
void ring_survey__free(struct ring_survey *survey);
/* "ring 0 (CPU 0)", as a lasting text. */
const char *ring_survey__name(const struct evidence *evidence, size_t index);

#endif
