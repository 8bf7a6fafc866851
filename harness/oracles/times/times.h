/* SPDX-License-Identifier: GPL-2.0-only */
/* perf stat's times, against the clocks of the workload "timed". */
#ifndef TIMES_TIMES_H
#define TIMES_TIMES_H

#include "evidence/observation.h"

#define TIMES_TOOL "stat-times"

/* The workload's clocks in nanoseconds, as each burst begins and as it ends. */
OBSERVATION(own_clocks,
	(u64, monotonic)
	(u64, user) (u64, system)	/* of its process, by getrusage() */
	(u64, task_clock)); /* of its stream, by a counter of its own */

#endif
