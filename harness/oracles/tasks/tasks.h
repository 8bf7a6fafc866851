/* SPDX-License-Identifier: GPL-2.0-only */
/* The records that a recorder makes up for tasks that already run. */
#ifndef TASKS_TASKS_H
#define TASKS_TASKS_H
#include "evidence/evidence.h"

/* Whether perf gave up reading some maps, and its own time limit can be why. */
bool sideband__timed_out(const struct evidence *evidence);

#endif
