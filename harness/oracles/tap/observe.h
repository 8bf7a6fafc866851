/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The tap in a run. It learns of the rings while the tracer follows the recorder's start. From then
 * on the recorder runs free, since the cases are about its own timing, and the tap has to keep up.
 */
#ifndef TAP_OBSERVE_H
#define TAP_OBSERVE_H

#include "run/run.h"

int tap__plan(struct plan *plan);
void tap__before_start(struct run *run);
void tap__started(struct run *run);
/* The recorder owes all that its rings have taken or dropped by then. */
void tap__before_stop(struct run *run);
void tap__ended(struct run *run);

#endif
