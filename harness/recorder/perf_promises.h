/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * ignored-option. The law is judged by what a recording says of itself, so it
 * holds even if perf did something other than it was told. These checks hold
 * the recording against the command line.
 */
#ifndef RECORDER_PERF_PROMISES_H
#define RECORDER_PERF_PROMISES_H

#include "recorder/recorder.h"
#include "recorder/recording.h"

/* One file of the stage's, by its index, of which that many bytes came from the rings. */
void perf_promises__check_file(struct stage *stage, const struct plan *plan, size_t index,
			       u64 sample_bytes);
/* All of them together. */
void perf_promises__check(struct stage *stage, const struct plan *plan,
			  const struct recording *held);

#endif
