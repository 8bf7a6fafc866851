// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests = "exec enables and removes the events that ask for it, and no others.",
     .scenario = { .payload = "random", .phases = 2 },
     .sweep = { AXIS({ "enable", { EXPERIMENT("enable-on-exec") } },
		     { "remove", { EXPERIMENT("remove-on-exec") } }) });
