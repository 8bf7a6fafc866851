// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests = "exec enables and removes the events that ask for it, and no others.",
     .scenario = { .payload = "random", .phases = 2 },
     .sweep = { AXIS({ "enable", { .experiment = "enable-on-exec" } },
		     { "remove", { .experiment = "remove-on-exec" } }) });
