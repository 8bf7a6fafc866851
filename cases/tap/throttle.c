// SPDX-License-Identifier: GPL-2.0-only
/*
 * The kernel throttles an event that overflows too often in one tick, and writes a record of that.
 * This tracepoint counts nanoseconds, so a single hit overflows a short period again and again.
 */
#include "cases/axes.h"

CASE(.tests = "The records of throttling are recorded like any other.",
     .scenario = { .carrier = "syscall",
		   .events = 200000,
		   .ring = "512K",
		   .select = "-e sched:sched_stat_runtime",
		   .options = "-c 100 --no-period",
		   .holds = "THROTTLE" });
