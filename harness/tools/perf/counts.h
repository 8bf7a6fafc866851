/* SPDX-License-Identifier: GPL-2.0-only */
/* What perf stat prints: as a table, with a separator, or as JSON. */
#ifndef PERF_COUNTS_H
#define PERF_COUNTS_H

#define FORMAT_COUNTS "perf stat"

#endif
