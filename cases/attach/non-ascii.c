// SPDX-License-Identifier: GPL-2.0-only
/* A path is bytes. One above 127 is negative in a signed char, and can pass for an error. */
#include "cases/axes.h"

CASE(.tests = "A program is described although its path is not ASCII.",
     .scenario = { .carrier = "page-fault", .events = 600, .ring = "512K", .non_ascii = true });
