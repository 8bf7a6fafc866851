// SPDX-License-Identifier: GPL-2.0-only
/* Too few events to wake any reader, so each thread of perf finds them only as it ends. */
#include "cases/axes.h"

CASE(.tests = "Each thread of --threads drains its rings as it ends.",
     .scenario = { .options = "--threads",
		   .ring = "512K",
		   .threads = 4,
		   .events = 400,
		   .pinned = true },
     .sweep = { AXIS({ "plain" }, { "flush", { .options = "--mmap-flush=100K" } }) });
