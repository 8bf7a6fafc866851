// SPDX-License-Identifier: GPL-2.0-only
/*
 * One ring misses more events in one go than 16 bits can count. With one stream and
 * one phase they all come in a single LOST record, which the closing stamp brings out.
 */
#include "cases/axes.h"

CASE(.tests = "A loss of more than 65,535 events at once is counted in full.",
     .scenario = { .ring = "4K",
		   .faults = "stall",
		   .events = 70000,
		   .phases = 1,
		   .threads = 1,
		   .pinned = true });
