// SPDX-License-Identifier: GPL-2.0-only
/* The recorder reads with no writer to race, so the known bug ring-reread has no chance. */
#include "cases/axes.h"

CASE(.tests = "All that waits in the rings of a stopped recorder is recorded once.",
     .scenario = {
	     .ring = "512K", .fits = true, .events = 2400, .phases = 12, .faults = "stall@all" });
