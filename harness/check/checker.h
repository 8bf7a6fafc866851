/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A checker is a fold from evidence to findings. It starts no process and
 * prints nothing. The judge keeps the books that checkers share, and tells each
 * what a record amounts to. Of a long streak of stamps that differ in nothing but
 * number and time (see judge.c), it may show only the first two and the last.
 */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "check/books.h"
#include "evidence/result.h"

enum standing {
	STANDING_NONE,	   /* not a stamp */
	STANDING_FRESH,	   /* an intact stamp, seen for the first time */
	STANDING_REPEATED, /* a stamp or a loss report that was seen before */
	STANDING_DAMAGED,
	STANDING_UNEMITTED,
};

struct sighting {
	const struct record *record;
	enum standing standing;
	/* Of fresh and repeated stamps: */
	struct stamp stamp; /* with its whole sequence number */
	const struct span *span;
	int lane; /* a small number for this stream in this ring; -1 if the ring is not known */
};

/* Every function is optional. State starts out zeroed. */
struct checker {
	size_t state_size;
	void (*feed)(void *state, const struct books *books, const struct sighting *sighting);
	/* books->source has been fed in full. */
	void (*end_source)(void *state, const struct books *books);
	/* Called once, last: it also frees whatever the state points to. */
	void (*finish)(void *state, const struct books *books, struct result *result);
};

DECLARE_REGISTRY(checker);

/* Counts one kind of wrong, and describes the first instance. */
struct offences {
	u64 count;
	char first[400];
};

void offences__add(struct offences *offences, const struct books *books,
		   const struct record *record, const char *fmt, ...) __printf(4, 5)
	__attribute__((cold));
/* "COUNT WHAT; the first: ...", or NULL and no finding if there were none. */
struct finding *offences__report(const struct offences *offences, struct result *result,
				 const char *kind, const char *what);

/* A checker's own element for a lane, in a VEC that grows as lanes appear. */
#define lane_state(vec, lane)                        \
	({                                           \
		while ((vec)->len <= (size_t)(lane)) \
			(void)vec_push(vec);         \
		&(vec)->at[lane];                    \
	})

#endif
