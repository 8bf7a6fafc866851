// SPDX-License-Identifier: GPL-2.0-only
/*
 * A recorder could move every map and rename every thread, and each stamp would still be there.
 * The rings are large enough for the tap never to be lapped.
 */
#include "cases/axes.h"

CASE(.tests = "The records of births, names, maps and exits are recorded as the kernel wrote them.",
     .scenario = { .workload = "churn",
		   .carrier = "syscall",
		   .events = 600,
		   .target = "launch",
		   .ring = "512K",
		   .holds = "FORK COMM MMAP2 EXIT" });
