/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of the "perf record" adapter that others which write perf.data share. */
#ifndef RECORDER_PERF_RECORD_H
#define RECORDER_PERF_RECORD_H

#include "recorder/recorder.h"

const char *perf_record__plan(struct plan *plan);
void perf_record__collect(struct stage *stage, const struct plan *plan, struct judge *judge);

#endif
