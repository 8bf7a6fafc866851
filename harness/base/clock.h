/* SPDX-License-Identifier: GPL-2.0-only */
/* Time and deadlines. A deadline is a reading of clock__running() that lies ahead. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <poll.h>

#include "base/util.h"

/* Seconds on the monotonic clock. */
double clock__now(void);
/*
 * Seconds in which this thread could run, as opposed to being stopped, frozen or starved. Of the
 * time between two readings it counts half a second at most.
 */
double clock__running(void);
/*
 * How many times slower than real hardware this machine is taken to be:
 * $PERFTORTURE_SLOWDOWN, or 1. It stretches deadlines, never a check.
 */
double clock__slowdown(void);
/* The deadline for a step that real hardware, however loaded, ends within seconds. */
double deadline__in(double seconds);
/* How long to sleep before asking again, which may be less than is left. 0 once it has passed. */
int deadline__ms_left(double deadline);
/* As poll(), which no signal cuts short. False if the deadline came first. */
bool deadline__poll(double deadline, struct pollfd *fds, nfds_t count);
/*
 * Waits for a state that the kernel shows but does not announce, such as
 * another process being asleep. False if the deadline came first.
 */
bool deadline__await(double deadline, bool (*holds)(void *context), void *context);

#endif
