// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests = "Children that die leave their counts and times with the event that they inherited.",
     .scenario = { .payload = "random", .workload = "churn" },
     .sweep = { AXIS({ "all", { EXPERIMENT("inherit") } },
		     { "threads", { EXPERIMENT("inherit-thread") } }) });
