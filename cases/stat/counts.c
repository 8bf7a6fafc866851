// SPDX-License-Identifier: GPL-2.0-only
/* perf stat has no ring, so nothing can be lost: its count is the ledger's. */
#include "cases/axes.h"

CASE(.tests = "perf stat counts exactly the events that happened.",
     .scenario = { .tool = "stat", .events = 6000 },
     .sweep = { AXIS({ "storm" }, { "churn", { .workload = "churn", .events = 1200 } },
		     { "per-thread", { .options = "--per-thread", .threads = 5 } },
		     { "interval", { .options = "-I 1000", .workload = "pingpong" }, FULL },
		     { "processes", { .processes = true, .faults = "migrate" }, FULL }) });
