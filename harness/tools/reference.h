/* SPDX-License-Identifier: GPL-2.0-only */
/* The adapter of the reference recorder, which reads a scenario's options as perf would. */
#ifndef TOOLS_REFERENCE_H
#define TOOLS_REFERENCE_H

#include "run/plan/plan.h"

/* With that defect, or with NULL sound. Its name, "reference[:DEFECT]", is what --recorder takes.
 */
const struct adapter *reference__adapter(const char *defect);

/*
 * Turns a scenario into the nearest that the reference recorder can run. Returns how that
 * differs in what it asks of the kernel, for the caller to free; or NULL if it does not.
 */
char *reference__approximate(struct scenario *scenario);

#endif
