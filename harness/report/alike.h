/* SPDX-License-Identifier: GPL-2.0-only */
/* Failures that look alike, and so may have one cause, and what sets them apart from the rest. */
#ifndef REPORT_ALIKE_H
#define REPORT_ALIKE_H
#include "report/render.h"

/* The cases that make the run fail, by their symptom, which is the key. The largest is first. */
group_list results__alike(const struct results *results);
/*
 * Adds a line for each thing that all of a group have and most other cases lack, the most
 * telling first: "fault = stall (87 of the 90 cases with it)".
 */
void alike__shared(const struct results *results, const struct group *group, struct strv *lines);
/* "recorder in 85, undecided in 2", for the caller to free; NULL if none has been blamed. */
char *alike__blame(const struct group *group);

#endif
