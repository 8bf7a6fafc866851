// SPDX-License-Identifier: GPL-2.0-only
/* A signal ends a write to a full pipe early, and the recorder must go on where that left off. */
#include "cases/axes.h"

CASE(.tests = "A write that a signal cuts short is finished, with no byte repeated or left out.",
     .scenario = { .options = "-o -",
		   .ring = "256K",
		   .events = 12000,
		   .phases = 1,
		   .pinned = true,
		   .faults = "slow-pipe@end sigint" });
