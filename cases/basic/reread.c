// SPDX-License-Identifier: GPL-2.0-only
/*
 * A recorder that looks at a ring's head twice, and keeps the older value, writes the events in
 * between again (ring-reread). With a ring for each thread, a pass is as short on any machine.
 */
#include "cases/axes.h"

CASE(.tests = "A recorder takes each event once, whichever two instructions it comes between.",
     .scenario = { .options = "--per-thread --no-buffering",
		   .ring = "512K",
		   .events = 300,
		   .threads = 1,
		   .faults = "single-step" });
