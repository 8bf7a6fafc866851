// SPDX-License-Identifier: GPL-2.0-only
/*
 * While the recorder goes from one ring to the next, the first gets events that are older than
 * what it will find in the second. A round that ends in between promises too much.
 */
#include "cases/axes.h"

CASE(.tests = "A round ends only when every ring has been read.",
     .scenario = { .options = "--per-thread --no-buffering --timestamp -k CLOCK_MONOTONIC_RAW",
		   .ring = "512K",
		   .events = 300,
		   .pinned = true,
		   .faults = "single-step" });
