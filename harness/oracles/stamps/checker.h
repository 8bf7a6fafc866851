/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A checker is a fold from evidence to findings. It starts no process and
 * prints nothing. The judge does the accounting that checkers share, and tells each
 * what a record amounts to. Of a long streak of stamps that differ in nothing but
 * number and time (see judge.c), it may show only the first two and the last.
 */
#ifndef STAMPS_CHECKER_H
#define STAMPS_CHECKER_H

#include "evidence/result.h"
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

/* Adds a finding, as only this folder may. The pointer holds until the next is added. */
struct finding *result__find(struct result *result, enum kind kind, const char *fmt, ...)
	__printf(3, 4);

/* The finding that a source, the so-manyth, cannot be read. */
void result__find_damage(struct result *result, const char *name, const struct summary *summary,
			 u64 number);

/* Users' lists match "how", so its wording stays. NULL if that has been said of the option already.
 */
struct finding *result__find_ignored(struct result *result, const char *option, const char *how);

/* Counts one kind of wrong, and describes the first instance. */
struct violations {
	u64 count;
	char first[400];
};

void violations__add(struct violations *violations, const struct accounting *accounting,
		     const struct record *record, const char *fmt, ...) __printf(4, 5)
	__attribute__((cold));
/* "COUNT WHAT; the first: ...", or NULL and no finding if there were none. */
struct finding *violations__report(const struct violations *violations, struct result *result,
				   enum kind kind, const char *what);

/* A checker's own element for a lane, in a VEC that grows as lanes appear. */
#define lane_state(vec, lane)                        \
	({                                           \
		while ((vec)->len <= (size_t)(lane)) \
			(void)vec_push(vec);         \
		&(vec)->at[lane];                    \
	})

#endif
