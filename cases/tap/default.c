// SPDX-License-Identifier: GPL-2.0-only
/* With no -e, perf takes cycles, and a timer where the machine has no PMU. */
#include "cases/axes.h"

CASE(.tests = "What the kernel writes for perf's default event is in the recording, byte for byte.",
     .scenario = {
	     .events = 200000,
	     .exclusive = true,
	     .holds = "SAMPLE",
	     .command =
		     "{perf} record -m 512K --timestamp-boundary -o {output} --control {control} -- {workload}" });
