/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Several results as one. Those of one subject are shards of one run. Where the subjects differ,
 * each case keeps the number of its run, and gets a note of what it ran on.
 */
#ifndef REPORT_MERGE_H
#define REPORT_MERGE_H
#include "report/report.h"

typedef VEC(struct results) results_list;

/* Fills zeroed results, and takes the cases out of the parts. */
void results__merge(struct results *results, results_list *parts);

#endif
