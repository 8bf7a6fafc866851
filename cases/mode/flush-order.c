// SPDX-License-Identifier: GPL-2.0-only
/* The events fill more than a quarter of the ring, and -m comes after --mmap-flush. */
#include "cases/axes.h"

CASE(.tests = "A threshold that is larger than the ring does not keep it from being read.",
     .scenario = { .options = "--overwrite --mmap-flush=100K",
		   .ring = "64K",
		   .events = 300,
		   .threads = 1,
		   .phases = 1,
		   .pinned = true });
