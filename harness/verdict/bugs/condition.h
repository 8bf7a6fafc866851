/* SPDX-License-Identifier: GPL-2.0-only */
/* A condition on facts: "FACT = GLOB | GLOB", "FACT != GLOB", or two products with <, <=, > or >=
 * between. */
#ifndef BUGS_CONDITION_H
#define BUGS_CONDITION_H

#include "evidence/result.h"

/* Facts and whole numbers, multiplied. */
struct product {
	VEC(const struct fact *) facts;
	u64 factor;
};

struct condition {
	char *text; /* as it was written */
	enum {
		MATCHES,
		DIFFERS,
		BELOW,
		AT_MOST
	} relation;
	const struct fact *fact; /* the first two */
	struct strv globs;
	struct product lesser, greater; /* the last two */
};

typedef VEC(struct condition) condition_list;

int conditions__add(condition_list *conditions, const char *text);
void conditions__free(condition_list *conditions);

/* A fact is the finding's, if there is one that has it, or else the result's. One that is absent
 * matches nothing. */
bool condition__holds(const struct condition *condition, const struct finding *finding,
		      const struct result *result);
bool condition__compares(const struct condition *condition, const struct fact *fact);
/* Its text, and the values of its facts, for the caller to free. */
char *condition__explain(const struct condition *condition, const struct finding *finding,
			 const struct result *result);

#endif
