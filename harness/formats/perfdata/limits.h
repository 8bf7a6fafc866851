/* SPDX-License-Identifier: GPL-2.0-only */
/* What a recording may ask the reader to hold in memory. docs/perfdata.md gives the reasons. */
#ifndef PERFDATA_LIMITS_H
#define PERFDATA_LIMITS_H

#define MAX_EVENTS 65536
#define MAX_IDS 4194304
#define MAX_ATTR_SIZE 4096
#define MAX_TRACING_DATA_SIZE (64 << 20)
#define MAX_FORMATS 65536
#define MAX_ZSTD_WINDOW_LOG 27

#endif
