/* SPDX-License-Identifier: GPL-2.0-only */
/* Turns a perf.data into records. Its decoder reads a path; these are for other uses. */
#ifndef DECODE_PERF_DATA_H
#define DECODE_PERF_DATA_H

#include "formats/perfdata/perfdata.h"
#include "verdict/judge.h"

/* Decodes from the decoding's reader, which is open already. */
void perf_data__decode(const struct decoding *decoding);
/* Only counts the records by type. Returns the loss that the recording reports, of any event. */
u64 perf_data__count(struct summary *summary, struct perfdata *reader);

#endif
