// SPDX-License-Identifier: GPL-2.0-only
/*
 * perf kvm stat live reads with no writer to race, and finds fewer than the 25 records after
 * which it skips the rest. So the known bug trace-loss excuses nothing here.
 */
#include "cases/axes.h"

CASE(.tests = "perf kvm stat live shows all of the few exits that wait in its ring.",
     .scenario = { .tool = "kvm-live",
		   .workload = "exitflood",
		   .threads = 1,
		   .pinned = true,
		   .ring = "512K",
		   .fits = true,
		   .events = 39,
		   .phases = 12,
		   .faults = "stall@all" });
