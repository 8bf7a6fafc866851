// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests = "Each ioctl has its effect while events flow, and no event goes uncounted meanwhile.",
     .scenario = { .payload = "random", .phases = 6 },
     .sweep = { AXIS({ "pause-output", { .experiment = "pause-output" } },
		     { "set-output", { .experiment = "set-output" } },
		     { "period", { .experiment = "period" } },
		     { "period-from-one", { .experiment = "period-from-one" } },
		     { "refresh", { .experiment = "refresh" } },
		     { "disable", { .experiment = "disable" } }) });
