/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of the "perf record" adapter that others which write perf.data share. */
#ifndef RECORDER_PERF_RECORD_H
#define RECORDER_PERF_RECORD_H

#include "recorder/recorder.h"

/* "start" is the words up to the options, such as "{perf} record". */
char *perf_record__command(const struct scenario *scenario, const struct perf_tool *perf,
			   const char *start);
const char *perf_record__plan(struct plan *plan);
void perf_record__collect(struct stage *stage, const struct plan *plan, struct judge *judge);

#endif
