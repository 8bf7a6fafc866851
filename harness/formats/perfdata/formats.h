/* SPDX-License-Identifier: GPL-2.0-only */
/* The tracing data of a recording: the names and the fields of its tracepoints. */
#ifndef PERFDATA_FORMATS_H
#define PERFDATA_FORMATS_H

#include "formats/perfdata/perfdata.h"

struct format {
	u64 id;
	char *name; /* "system:event", printable */
	char *text; /* as tracefs gave it, up to the print format */
};

/* Zeroed, it is empty. */
struct formats {
	VEC(struct format) list; /* sorted by id */
	bool loaded;
	bool swapped;
	u8 long_size;
};

int formats__load(struct formats *formats, const u8 *data, size_t size);
/* The format of an event, or NULL. */
const struct format *formats__find(const struct formats *formats,
				   const struct perf_event_attr *attr);
void formats__free(struct formats *formats);

#endif
