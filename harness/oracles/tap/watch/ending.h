/* SPDX-License-Identifier: GPL-2.0-only */
/* How the processes of a watched command ended, and whose doing that was. */
#ifndef WATCH_ENDING_H
#define WATCH_ENDING_H

#include "oracles/tap/observations.h"

/* Returns whether the recorder had rings and came to an end of its own, at which it owed them. */
bool watched_ending__check(const struct evidence *evidence, struct result *result);
/* Of the recorders that were not tapped. */
void watched_ending__check_others(const struct evidence *evidence, struct result *result);

#endif
