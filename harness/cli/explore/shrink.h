/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Makes a failing combination as small as it can be. A step is taken only once the
 * smaller combination has been seen to fail, so a race can leave the outcome larger
 * than need be, but never one that does not fail.
 */
#ifndef EXPLORE_SHRINK_H
#define EXPLORE_SHRINK_H

#include "cli/explore/combination.h"

enum outcome {
	OUTCOME_SAME,	   /* it failed in the same way */
	OUTCOME_OTHER,	   /* it passed, or failed in another */
	OUTCOME_SENSELESS, /* it cannot be run */
	OUTCOME_STOP,	   /* there is no time to run it */
};

struct shrinker {
	enum outcome (*try)(void *context, const struct combination *combination);
	void *context;
	struct combination combination; /* has failed once; afterwards the smallest that did */
	/* Of that combination, not counting the failure for which it was chosen: */
	unsigned int runs, failures;
	bool stopped; /* before it was done */
};

void shrink(struct shrinker *shrinker);

#endif
