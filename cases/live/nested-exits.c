// SPDX-License-Identifier: GPL-2.0-only
/* Our guest runs a guest of its own, and stamps each entry into it. */
#include "cases/axes.h"

CASE(.tests = "Nested exits are recorded one by one, or counted as lost.",
     .scenario = { .workload = "exitflood", .carrier = "nested", .events = 10200 },
     .sweep = { AXIS({ "roomy", { .ring = "1M", .fits = true } },
		     { "stalled", { .ring = "16K", .faults = "stall", .events = 3000 } }) });
