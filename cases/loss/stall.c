// SPDX-License-Identifier: GPL-2.0-only
/*
 * The recorder is stopped for the middle one of three bursts, so its rings
 * overflow every time, and the books must balance all the same.
 */
#include "cases/axes.h"

CASE(.tests = "A stalled recorder counts every event that it missed.",
     .scenario = { .ring = "16K", .faults = "stall" }, .sweep = { workloads, targets });
