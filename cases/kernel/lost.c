// SPDX-License-Identifier: GPL-2.0-only
#include "cases/axes.h"

CASE(.tests = "A full ring counts exactly what it loses, in its records and for read().",
     .scenario = { .payload = "random", EXPERIMENT("lost"), .phases = 6 });
