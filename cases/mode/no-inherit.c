// SPDX-License-Identifier: GPL-2.0-only
/* The other side of inheritance: with -i, tasks born after the attach are none of perf's business.
 */
#include "cases/axes.h"

CASE(.tests = "--no-inherit records the threads that were there, and none of their children.",
     .scenario = { .workload = "churn", .options = "--no-inherit", .events = 600, .ring = "64K" });
