// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests = "perf report's totals, the build ids and the header are true.",
     .scenario = { PROFILED, .readers = true },
     .sweep = { AXIS({ "fp", { .options = "-g" } },
		     { "pipe", { .options = "-g -o -", .target = "launch" } },
		     { "inject", { .options = "-g -o -", .inject = "-b" } },
		     { "inject-file", { .options = "-g", .inject = "-b" }, FULL },
		     { "flat", {}, FULL },
		     { "launched", { .options = "-g", .target = "launch" }, FULL },
		     { "dwarf", { .options = "--call-graph dwarf,2048" }, FULL },
		     { "build-id-maps", { .options = "-g --buildid-mmap" }, FULL },
		     { "build-ids-at-exit", { .options = "-g --no-buildid-mmap" }, FULL },
		     { "compressed", { .options = "-g -z" }, FULL },
		     { "threads", { .options = "-g --threads" }, FULL },
		     { "processes", { .options = "-g", .processes = true }, FULL }) });
