/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Where the files lie that the workload maps. A recorder may mishandle a path that is not ASCII.
 * Only a scenario that asks for one should meet that, whatever TMPDIR is called.
 */
#ifndef RUN_PATHS_H
#define RUN_PATHS_H

#include "run/run.h"

/* Makes what the scenario needs, before the workload starts. */
void paths__prepare(struct run *run);
/* The workload's program, and the folder for its libraries. */
const char *paths__program(void);
const char *paths__libraries(void);

#endif
