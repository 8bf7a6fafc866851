/* SPDX-License-Identifier: GPL-2.0-only */
/* What /proc said of the workload before a recorder attached, which must describe it alike. */
#ifndef TASKS_TASKS_H
#define TASKS_TASKS_H

#include "verdict/judge.h"

OBSERVATION(thread, (u32, tid) (const char *, comm));
/* An executable map. */
OBSERVATION(segment, (u32, pid) (u64, start) (u64, end) (u64, offset) (const char *, path));

/* The oracle's state: what the recording has of each. */
struct described {
	const struct evidence *evidence;
	const char **names;	  /* for each thread, the first that the recording gives it */
	struct segment *segments; /* for each, likewise the map that starts there */
	bool has_kernel, has_samples;
};

/* The number of maps that are wrong, in the finding about those. */
extern const struct fact FACT_MAPS[1];

void tasks__observe(struct run *run);
void tasks__observe_watched(struct run *run, pid_t pid, bool is_done);

#endif
