// SPDX-License-Identifier: GPL-2.0-only
/* A reader has been seen to print the id in a LOST record for its count. */
#include "cases/axes.h"

CASE(.tests = "A stalled perf trace says how many events it missed.",
     .scenario = { .tool = "trace", .ring = "16K", .events = 3000, .faults = "stall" });
