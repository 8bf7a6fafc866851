// SPDX-License-Identifier: GPL-2.0-only
/*
 * perf looks at a size once it has been through its rings, so it may overshoot by
 * what they hold. Here they are small beside the size, and every burst fits, so
 * that the size is reached however slow the machine.
 */
#include "cases/axes.h"

CASE(.tests = "--switch-output and --max-size act at their size, and drain the rings there.",
     .scenario = { .threads = 1, .pinned = true, .ring = "64K", .events = 12000, .phases = 30 },
     .sweep = { AXIS({ "switch", { .options = "--switch-output=300K" } },
		     { "limit", { .options = "--max-size=300K" } },
		     { "limit-threads", { .options = "--max-size=300K --threads" } },
		     { "limit-at-exit",
		       { .options = "--max-size=100K",
			 .threads = 2,
			 .ring = "256K",
			 .phases = 1,
			 .faults = "stall@end" } }) });
