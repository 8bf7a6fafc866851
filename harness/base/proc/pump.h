/* SPDX-License-Identifier: GPL-2.0-only */
/* A thread that copies from a pipe to a file, and can be held up or cut off. */
#ifndef PROC_PUMP_H
#define PROC_PUMP_H

#include "base/util.h"

struct pump;

/* Takes over both descriptors. NULL, with errno set, on failure. */
struct pump *pump__start(int from, int to);
/* While it is held, nothing is read. */
void pump__hold(struct pump *pump, bool held);
/* Copies what is in the pipe now, and closes it. Returns 0, or the first error in writing. */
int pump__close(struct pump *pump);

#endif
