// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests = "The records of throttling and of its end take turns.",
     .scenario = { .payload = "random", EXPERIMENT("throttle"), .phases = 6 });
