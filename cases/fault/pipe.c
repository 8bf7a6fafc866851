// SPDX-License-Identifier: GPL-2.0-only
/*
 * A recorder that is stuck in a write still has that data in its ring. If it has
 * already moved the tail, the kernel writes over it: as many events are repeated
 * as go missing, and every total still looks right.
 */
#include "cases/axes.h"

CASE(.tests = "A slow or closed output pipe damages no event.",
     .scenario = { .options = "-o -", .ring = "256K", .events = 36000, .pinned = true },
     .sweep = { AXIS({ "slow", { .faults = "slow-pipe" } },
		     { "closed", { .faults = "closed-pipe" } }) });
