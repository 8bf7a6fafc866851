/* SPDX-License-Identifier: GPL-2.0-only */
/* The adapter of the reference recorder, which reads a scenario's options as perf would. */
#ifndef RECORDER_REFERENCE_H
#define RECORDER_REFERENCE_H

#include "recorder/recorder.h"

/* With that defect, or with NULL sound. Its name, "reference[:DEFECT]", is what --recorder takes.
 */
const struct recorder *reference__adapter(const char *defect);
bool reference__is(const struct recorder *recorder);
/* Whether it has one of perf's options, given as perf_options__parse() gives it. */
bool reference__has_option(const char *option);

#endif
