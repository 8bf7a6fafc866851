// SPDX-License-Identifier: GPL-2.0-only
/* Unless it is caught or ignored, SIGUSR2 ends a process. */
#include "cases/axes.h"

CASE(.tests = "A SIGUSR2 that perf has no use for does not end the recording.",
     .scenario = { .events = 600, .ring = "64K", .faults = "stray-signal" });
