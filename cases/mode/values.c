// SPDX-License-Identifier: GPL-2.0-only
/* perf has code of its own for a value that is out of range, has no unit, or is taken back. */
#include "cases/axes.h"

CASE(.tests = "An unusual value of an option costs no event.", .level = FULL,
     .scenario = { .events = 3000, .ring = "16K", .faults = "stall" },
     .sweep = { AXIS(
	     { "many-buffers", { .options = "--aio=9" } },
	     { "level", { .options = "--compression-level=3" } },
	     { "no-flush", { .options = "--mmap-flush=0" } },
	     { "flush-bytes", { .options = "--mmap-flush=1000" } },
	     { "negated",
	       { .options =
			 "--aio --no-aio -z --no-compression-level --max-size=1K --no-max-size" } }) });
