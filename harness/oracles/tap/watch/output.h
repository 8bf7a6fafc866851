/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Finds a watched recorder's output by what it writes. A recording in a file stays where it is,
 * and the evidence links to it. One that goes anywhere else is copied as each write returns, so
 * that nothing stands between the recorder and its reader. So is its standard error.
 */
#ifndef WATCH_OUTPUT_H
#define WATCH_OUTPUT_H

#include "oracles/tap/tap.h"

struct watch_output;

/* With no tap and no log, only files are found, and their sources are marked as untapped. */
struct watch_output *watch_output__new(const char *dir, const char *log, struct tap *tap);
/* Takes each call of the recorder's. */
void watch_output__see_call(struct watch_output *output, const struct call *call);
bool watch_output__has_begun(const struct watch_output *output);
/* Whether the recording has the form for a pipe. */
bool watch_output__streams(const struct watch_output *output);
/* Whether the recording goes where this descriptor of ours does. */
bool watch_output__goes_to(const struct watch_output *output, int fd);
/* Appends a source for each file to the log, if any, and frees it. 0, or an error in copying. */
int watch_output__finish(struct watch_output *output, int *log);
/* Appends the source of a recording that was not seen being written, if we may read it. */
int watch_output__add_untraced(const char *dir, const char *path, int *log);

#endif
