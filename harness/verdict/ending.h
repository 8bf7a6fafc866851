/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * How the recorder ended. An exit status says little: success is the expected
 * ending, and no message that is known to mean failure.
 */
#ifndef VERDICT_ENDING_H
#define VERDICT_ENDING_H

#include "evidence/evidence.h"

bool ending__crashed(const struct evidence *evidence);
/* Its status is only that of the program that it ran, passed on. */
bool ending__is_its_childs(const struct evidence *evidence);
/* Of a limit on file size or CPU time, which no fault of ours has set. */
bool ending__hit_limit(const struct evidence *evidence);
/* Its status is 0, or the signal that stopped it, or that with which it ended its child. */
bool ending__is_clean(const struct evidence *evidence);
/* As it was asked to, or was free to, with a status that goes with that. */
bool ending__went_well(const struct evidence *evidence);
/* With a clear error, under a fault that allows that. */
bool ending__failed(const struct evidence *evidence);
/* The same, or it said as much and then ended as if all were well, which is a finding by itself. */
bool ending__gave_up(const struct evidence *evidence);
/* In a way that leaves its output worth reading. */
bool ending__left_output(const struct evidence *evidence);
/* It was told to stop before any closing stamp. */
bool ending__was_abrupt(const struct evidence *evidence);
/* Whether perf gave up reading some maps, and its own time limit can be why. */
bool ending__maps_timed_out(const struct evidence *evidence);
/* Adds the finding for an ending that was none of these: heap, hang, crash or abort. */
struct finding *ending__report(const struct evidence *evidence, struct result *result);

#endif
