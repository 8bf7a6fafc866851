/* SPDX-License-Identifier: GPL-2.0-only */
/* Merged runs as a table of recorder against kernel, each compared with a neighbour. */
#ifndef REPORT_MATRIX_H
#define REPORT_MATRIX_H
#include "report/compare.h"

struct matrix_run {
	char *recorder, *kernel; /* its row and its column */
	char *name;		 /* that tells it from the others */
	const char *label;	 /* or "" */
	size_t number;		 /* among the runs of the results */
	struct results results;	 /* its part of them, borrowed */
	/* An earlier run, which if possible differs in only one thing. NULL for the first. */
	const struct matrix_run *baseline;
	struct comparison changes;
};

struct matrix {
	VEC(struct matrix_run) runs; /* by version; none unless several were merged */
	struct strv rows, columns;
};

void matrix__make(struct matrix *matrix, const struct results *results);
void matrix__free(struct matrix *matrix);
#define __matrix __attribute__((cleanup(matrix__free)))

bool matrix_run__is_at(const struct matrix_run *run, const char *row, const char *column);
/* "2 broke, 1 fixed", or "no change"; for the caller to free. */
char *matrix_run__changes(const struct matrix_run *run);

#endif
