// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests = "Each ioctl has its effect while events flow, and no event goes uncounted meanwhile.",
     .scenario = { .payload = "random", .phases = 6 },
     .sweep = { AXIS({ "pause-output", { EXPERIMENT("pause-output") } },
		     { "set-output", { EXPERIMENT("set-output") } },
		     { "period", { EXPERIMENT("period") } },
		     { "period-from-one", { EXPERIMENT("period-from-one") } },
		     { "refresh", { EXPERIMENT("refresh") } },
		     { "disable", { EXPERIMENT("disable") } }) });
