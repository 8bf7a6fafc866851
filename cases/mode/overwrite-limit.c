// SPDX-License-Identifier: GPL-2.0-only
/* --overwrite with a --max-size smaller than one snapshot has been reported to crash perf. */
#include "cases/axes.h"

CASE(.tests = "A size limit that the first snapshot passes ends the recording cleanly.",
     .scenario = { .options = "--overwrite --max-size=1K", .events = 3000, .ring = "16K" });
