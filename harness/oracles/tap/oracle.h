/* SPDX-License-Identifier: GPL-2.0-only */
/* The tap as evidence in a run of our own workload: beside the stamps, or in their place. */
#ifndef TAP_ORACLE_H
#define TAP_ORACLE_H

#include "evidence/result.h"
#include "oracles/stamps/accounting.h"

/* Whether the evidence has what it takes to compare the recording with its rings. */
bool tapped__can_compare(const struct evidence *evidence);
/* After every checker, since it repeats no finding of theirs, and marks those that it confirms. */
void tapped__judge(const struct evidence *evidence, bool has_stamps, struct result *result);

#endif
