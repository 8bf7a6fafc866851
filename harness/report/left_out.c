// SPDX-License-Identifier: GPL-2.0-only
/* The cases that a description ruled out, as the environment tells of them. */
#include "report/report.h"

struct unlock {
	const char *claim;
	json_int_t cases;
};

struct tally {
	VEC(struct unlock) singles;
	struct strv others; /* claims that help only in company */
	u64 in_company, unlockable;
};

static int compare_unlocks(const void *a, const void *b)
{
	const struct unlock *first = a, *second = b;

	if (first->cases != second->cases)
		return first->cases < second->cases ? 1 : -1;
	return strcmp(first->claim, second->claim);
}

static void add_others(struct tally *tally, const json_t *unlocks, const char *claims)
{
	char *copy __free = text__replace(claims, CLAIM_JOINT, "\n"), *rest = copy;

	for (const char *claim; (claim = strsep(&rest, "\n"));) {
		if (!json_object_get(unlocks, claim))
			strv__add_once(&tally->others, claim);
	}
}

static void take_tally(struct tally *tally, json_t *unlocks)
{
	const char *claims;
	json_t *count;

	json_object_foreach(unlocks, claims, count) {
		json_int_t cases = MAX(json_integer_value(count), 0);

		tally->unlockable += (u64)cases;
		if (strstr(claims, CLAIM_JOINT)) {
			tally->in_company += (u64)cases;
			add_others(tally, unlocks, claims);
		} else {
			*vec_push(&tally->singles) = (struct unlock){ claims, cases };
		}
	}
	vec_sort(&tally->singles, compare_unlocks);
}

void results__left_out(const struct results *results, struct strv *lines)
{
	json_int_t all = json_integer_value(json_object_get(results->environment, "left_out"));
	char *joined __free = NULL, *others __free = NULL;
	struct tally tally = {};

	/* Of several runs, each has its own. */
	if (all <= 0 || results->runs)
		return;
	take_tally(&tally, json_object_get(results->environment, "unlocks"));
	strv__addf(lines, "Cases left out: %lld, of which no description can run %lu.", all,
		   (u64)all - MIN(tally.unlockable, (u64)all));
	if (tally.singles.len)
		strv__add(lines, "One more claim in the description would bring in:");
	vec_for_each(unlock, &tally.singles) {
		char *claim __free = text__printable(unlock->claim);

		strv__addf(lines, "%5lld  %s", unlock->cases, claim);
	}
	joined = strv__join(&tally.others, "; ");
	others = text__printable(joined);
	if (tally.in_company)
		strv__addf(lines, "Cases that need several claims: %lu.%s%s", tally.in_company,
			   *others ? " Their further claims: " : "", others);
	free(tally.singles.at);
	strv__free(&tally.others);
}
