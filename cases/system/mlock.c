// SPDX-License-Identifier: GPL-2.0-only
/* perf_event_mlock_kb is what an unprivileged recorder may lock for each CPU. */
#include "cases/axes.h"

CASE(.tests = "The recorder uses a ring that perf_event_mlock_kb allows, and refuses a larger one.",
     .scenario = { .faults = "mlock-kb=132", .events = 12000 },
     .sweep = { AXIS({ "within", { .ring = "64K", .faults = "stall" } },
		     { "beyond", { .ring = "64M" } }) });
