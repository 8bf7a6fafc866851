/* SPDX-License-Identifier: GPL-2.0-only */
/* The files that are built in, so that an installed program needs no others: make's EMBEDDED. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H
#include <stddef.h>

struct embedded_file {
	const char *path; /* from the top of the source, or of the build folder */
	const char *text; /* aligned to 8 bytes, and followed by a zero */
	size_t size;
};

/* Each gives NULL if there is no such file. */
const struct embedded_file *embedded__find(const char *path);
const char *embedded__text(const char *path);

const struct embedded_file *embedded__next(const struct embedded_file *after, const char *pattern);
/* The files whose paths match a shell pattern, in which * matches a slash too. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument */
#define embedded_for_each(file, pattern)                                             \
	for (const struct embedded_file *file = embedded__next(NULL, pattern); file; \
	     file = embedded__next(file, pattern))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
