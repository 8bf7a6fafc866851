// SPDX-License-Identifier: GPL-2.0-only
/* perf top reads with no writer to race, so the known bug trace-loss excuses nothing here. */
#include "cases/axes.h"

CASE(.tests = "perf top shows all that waits in its rings.", .scenario = { .tool = "top",
									   .ring = "512K",
									   .fits = true,
									   .events = 800,
									   .phases = 1,
									   .faults = "stall@all" });
