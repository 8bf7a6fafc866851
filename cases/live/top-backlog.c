// SPDX-License-Identifier: GPL-2.0-only
/*
 * perf top reads with no writer to race, so the known bug trace-loss excuses nothing here.
 * It takes no filter, but this workload makes next to no system call without a stamp.
 */
#include "cases/axes.h"

CASE(.tests = "perf top shows all that waits in its rings, and counts the rest as lost.",
     .scenario = { .tool = "top", .events = 800, .phases = 1, .faults = "stall@all" },
     .sweep = { AXIS({ "roomy", { .ring = "512K", .fits = true } }, { "m1", { .ring = "4K" } }) });
