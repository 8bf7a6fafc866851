/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Saved results, read back and merged. The input is anybody's: what is wrong
 * with it gives a negative errno, and one printable line.
 * Call results__free() either way.
 */
#ifndef REPORT_LOAD_H
#define REPORT_LOAD_H

#include "report/report.h"

#define RESULTS_MOST_BYTES (256u << 20) /* in one file */
#define RESULTS_MOST_CASES 1000000u	/* in all */
#define RESULTS_MOST_RUNS 1000u		/* different subjects */
#define RESULTS_MOST_DEPTH 8		/* of folders */

/*
 * Fills zeroed results from what --json wrote. The name is for messages. Its links start at
 * results->base, if that is set.
 */
int results__parse(struct results *results, const char *name, const char *text, size_t size);

/* Fills zeroed results from files, "-", and the *.json files under folders, merged. */
int results__load(struct results *results, const struct strv *paths);

typedef VEC(struct results) results_list;

/* report/merge.c: fills zeroed results, and takes the cases out of the parts. */
void results__merge(struct results *results, results_list *parts);

#endif
