// SPDX-License-Identifier: GPL-2.0-only
/* Page faults lead through many of the kernel's functions, both static and global. */
#include "cases/axes.h"

CASE(.tests = "perf script and perf report name kernel functions as /proc/kallsyms does.",
     .scenario = { .carrier = "page-fault",
		   .threads = 1,
		   .phases = 1,
		   .events = 4000,
		   .ring = "512K",
		   .select = "-e {event} {filter} -e cpu-clock/period=50000/k",
		   .with = { { "ksyms", "yes" } } });
