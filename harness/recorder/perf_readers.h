/* SPDX-License-Identifier: GPL-2.0-only */
/* perf's own readers, as subjects: they must agree with ours, and never crash. */
#ifndef RECORDER_PERF_READERS_H
#define RECORDER_PERF_READERS_H

#include "recorder/recording.h"
#include "stage/stage.h"

/* Runs "perf report --stats" and "perf script" on a file. Of a damaged one they may only not crash.
 */
void perf_readers__compare(struct stage *stage, const char *path);
/* Runs "perf inject". Returns the file that it wrote, or the same file if it failed. */
const char *perf_readers__inject(struct stage *stage, const char *path);

#endif
