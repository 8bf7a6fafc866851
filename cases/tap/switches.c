// SPDX-License-Identifier: GPL-2.0-only
/* The scheduler's records bear no stamp. Two tasks that wake each other make thousands of them. */
#include "cases/axes.h"

CASE(.tests = "Every context switch that reaches a ring is recorded, and every other is counted.",
     .scenario = { .workload = "pingpong", .carrier = "syscall", .events = 3000, .pinned = true },
     .sweep = { AXIS({ "tracepoint", { .select = "-e sched:sched_switch", .holds = "SAMPLE" } },
		     { "records", { .options = "--switch-events", .holds = "SWITCH" } }),
		AXIS({ "roomy", { .ring = "512K", .events = 1500 } },
		     { "stalled", { .ring = "4K", .faults = "stall" } }) });
