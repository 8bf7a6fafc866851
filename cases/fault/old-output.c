// SPDX-License-Identifier: GPL-2.0-only
/* perf moves an earlier recording out of the way, once it has removed the one before that. */
#include "cases/axes.h"

CASE(.tests = "Nothing of an earlier recording is left in the one that takes its place.",
     .scenario = { .events = 600, .ring = "64K", .faults = "old-output", .readers = true },
     .sweep = { AXIS({ "file" }, { "directory", { .options = "--threads" } }) });
