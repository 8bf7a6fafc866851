/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef PERF_CLOSING_H
#define PERF_CLOSING_H

#include "base/util.h"

/*
 * The most that must follow the samples of a perf.data file for it to be readable: the
 * lost counts, and the sections that say how to read it. The file need only have been
 * begun. 0 if it has no such header.
 */
u64 perf_data__closing_bytes(const char *path);

#endif
