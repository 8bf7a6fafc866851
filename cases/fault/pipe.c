// SPDX-License-Identifier: GPL-2.0-only
/*
 * A recorder that is stuck in a write still has that data in its ring. If it has
 * already moved the tail, the kernel writes over it: as many events are repeated
 * as go missing, and every total still looks right. The pipe can also fill at a
 * write that is not from a ring, so every phase is one more chance.
 */
#include "cases/axes.h"

CASE(.tests = "A slow or closed output pipe damages no event.",
     .scenario = { .options = "-o -", .ring = "256K", .events = 36000, .pinned = true },
     .sweep = { AXIS({ "slow", { .faults = "slow-pipe@all" } },
		     { "closed", { .faults = "closed-pipe" } }) });
