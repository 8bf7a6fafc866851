// SPDX-License-Identifier: GPL-2.0-only
/* perf has a descriptor for each thread on each CPU, and must add up the loss of them all. */
#include "cases/axes.h"

CASE(.tests = "Loss is counted for each of many threads and processes.",
     .scenario = { .ring = "16K", .events = 18000, .faults = "stall@end" },
     .sweep = { AXIS({ "threads", { .threads = 13 } },
		     { "processes", { .threads = 5, .processes = true } }) });
