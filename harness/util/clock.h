/* SPDX-License-Identifier: GPL-2.0-only */
/* Time and deadlines. A deadline is a reading of clock__now() that lies ahead. */
#ifndef UTIL_CLOCK_H
#define UTIL_CLOCK_H

#include "util/util.h"

/* Seconds on the monotonic clock. */
double clock__now(void);
/*
 * How many times slower than real hardware this machine is taken to be:
 * $PERFTORTURE_SLOWDOWN, or 1. It stretches deadlines, never a check.
 */
double clock__slowdown(void);
/* The deadline for a step that real hardware, however loaded, ends within seconds. */
double deadline__in(double seconds);
/* What is left, for poll(): 0 once the deadline has passed. */
int deadline__ms_left(double deadline);
/*
 * Waits for a state that the kernel shows but does not announce, such as
 * another process being asleep. False if the deadline came first.
 */
bool deadline__await(double deadline, bool (*holds)(void *context), void *context);

#endif
