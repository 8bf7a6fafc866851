/* SPDX-License-Identifier: GPL-2.0-only */
/* Two runs, case by case. A case that ran several times has every finding of any of them. */
#ifndef REPORT_COMPARE_H
#define REPORT_COMPARE_H

#include "report/report.h"

enum change {
	BROKE,
	FIXED,
	KNOWN,
	STILL,
	UNTESTED,
	CHANGES
};

extern const char *const change_titles[CHANGES];

struct comparison {
	struct strv lines[CHANGES]; /* each begins with the name of its case */
	size_t cases[CHANGES];
	size_t judged_in_both;
	bool strict, newly_broken;
};

void comparison__make(struct comparison *all, const struct results *before,
		      const struct results *after);
void comparison__free(struct comparison *all);
#define __comparison __attribute__((cleanup(comparison__free)))

/*
 * Prints what broke and what was fixed. Returns EXIT_FINDING if something broke;
 * else EXIT_BROKEN if a run was interrupted or lacks a shard that the other has, or the
 * harness newly broke; or EXIT_SKIPPED if either recorder was never judged.
 */
int results__compare(const struct results *before, const struct results *after, FILE *out);

#endif
