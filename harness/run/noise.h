/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * stress-ng, for --noise. It takes longer to start than most scenarios last, so
 * one serves the whole run, and is frozen between scenarios.
 */
#ifndef RUN_NOISE_H
#define RUN_NOISE_H

#include "base/util.h"

/* Leaves it frozen. The first call starts it, and must come from the harness's main process. */
void noise__start(void);
/* False if it could not be started, or has died. */
bool noise__resume(void);
/* Harmless if there is none. */
void noise__pause(void);

#endif
