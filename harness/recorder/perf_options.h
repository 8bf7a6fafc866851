/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads a "perf record" command line as perf does, far enough to know what it promises. */
#ifndef RECORDER_PERF_OPTIONS_H
#define RECORDER_PERF_OPTIONS_H

#include "util/text.h"

/* Fills the list with "long-name=value", or "long-name=" for a flag. */
void perf_options__parse(struct strv *options, const struct strv *command);
/* The last value given; "" for a flag; NULL if the option is absent. */
const char *perf_options__get(const struct strv *options, const char *name);
/* Why perf refuses two of these together, or NULL. */
const char *perf_options__conflict(const struct strv *options);

#endif
