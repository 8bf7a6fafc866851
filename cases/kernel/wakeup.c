// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests =
	     "A consumer is woken for each count of events and at each watermark, by poll and by signal.",
     .scenario = { .payload = "random", .phases = 100 },
     .sweep = { AXIS({ "count-poll", { EXPERIMENT("wakeup-count-poll") } },
		     { "count-signal", { EXPERIMENT("wakeup-count-signal") } },
		     { "watermark-poll", { EXPERIMENT("wakeup-watermark-poll") } },
		     { "watermark-signal", { EXPERIMENT("wakeup-watermark-signal") } }) });
