/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The checkers of the stamps oracle. stamps.c does the accounting that they share, and tells each
 * what a record amounts to. Of a long streak of stamps that differ in nothing but number and time,
 * it may show only the first two and the last, so a checker takes its sums from the accounting.
 */
#ifndef STAMPS_CHECKER_H
#define STAMPS_CHECKER_H

#include "oracles/stamps/accounting.h"

enum status {
	STATUS_NONE,	 /* not a stamp */
	STATUS_FRESH,	 /* an intact stamp, seen for the first time */
	STATUS_REPEATED, /* a stamp or a loss report that was seen before */
	STATUS_DAMAGED,
	STATUS_UNEMITTED,
};

/* A record, once it has been entered into the accounts. */
struct entered {
	const struct record *record;
	enum status status;
	/* Of fresh and repeated stamps: */
	struct stamp stamp; /* with its whole sequence number */
	const struct span *span;
	int lane; /* a small number for this stream in this ring; -1 if the ring is not known */
};

/* Every function is optional. State starts out zeroed. */
struct checker {
	size_t state_size;
	void (*feed)(void *state, const struct accounting *accounting,
		     const struct entered *entered);
	/* accounting->source has been fed in full. */
	void (*end_source)(void *state, const struct accounting *accounting);
	/* Called once, last: it also frees whatever the state points to. */
	void (*finish)(void *state, const struct accounting *accounting, struct result *result);
};

DECLARE_REGISTRY(checker);

/* loss.c: fills in what is missing. */
void loss__survey(struct accounting *accounting);

/* A checker's own element for a lane, in a VEC that grows as lanes appear. */
#define lane_state(vec, lane)                        \
	({                                           \
		while ((vec)->len <= (size_t)(lane)) \
			(void)vec_push(vec);         \
		&(vec)->at[lane];                    \
	})

#endif
