/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Finds a watched recorder's output by what it writes. A recording in a file stays where it is,
 * and the evidence links to it. One that goes anywhere else is copied as each write returns, so
 * that nothing stands between the recorder and its reader. So is its standard error.
 */
#ifndef RUN_WATCH_OUTPUT_H
#define RUN_WATCH_OUTPUT_H

#include "run/tap.h"

struct watch_output;

struct watch_output *watch_output__new(const char *dir, const char *log, struct tap *tap);
/* Takes each call of the recorder's. */
void watch_output__see_call(struct watch_output *output, const struct call *call);
/* Whether the recording has the form for a pipe. */
bool watch_output__streams(const struct watch_output *output);
/* Whether the recording goes where this descriptor of ours does. */
bool watch_output__goes_to(const struct watch_output *output, int fd);
/* Appends a source for each file to the log, and frees it. Returns 0, or an error in copying. */
int watch_output__finish(struct watch_output *output, int *log);

#endif
