// SPDX-License-Identifier: GPL-2.0-only
/* perf keeps a mark of its own on each event, and passes over those that it takes to be off. */
#include "cases/axes.h"

CASE(.tests = "enable and disable reach every CPU, each time that they are given.",
     .scenario = { .faults = "disable@2 disable@4",
		   .phases = 5,
		   .events = 2000,
		   .threads = 4,
		   .ring = "256K",
		   .pinned = true });
