// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests =
	     "Records come out whole from a backward ring, at every cut by the wrap, and at the largest size.",
     .scenario = { .payload = "random", .phases = 4 },
     .sweep = { AXIS({ "backward", { EXPERIMENT("backward") } }, { "wrap", { EXPERIMENT("wrap") } },
		     { "largest", { EXPERIMENT("largest") } }) });
