/* SPDX-License-Identifier: GPL-2.0-only */
/* The perf under test, as it describes itself. */
#ifndef STAGE_PERF_TOOL_H
#define STAGE_PERF_TOOL_H

#include "util/util.h"

struct perf_tool {
	const char *path;    /* NULL if there is none */
	const char *version; /* "6.12.9"; "" if it gave none */
	const char *build_options;
	bool sanitized; /* built with AddressSanitizer */
};

/* Asks the program at path, which must be absolute. */
void perf_tool__probe(struct perf_tool *perf, const char *path);
/* True only if it says that it was built without that feature. */
bool perf_tool__lacks(const struct perf_tool *perf, const char *feature);

/* A version such as "6.1.187-rc2" as numbers. Returns how many of the three it has. */
int version__parse(const char *text, unsigned long numbers[3]);
/* False for a text that is no version. */
bool version__at_least(const char *text, unsigned long major, unsigned long minor);
const char *kernel__release(void);

#endif
