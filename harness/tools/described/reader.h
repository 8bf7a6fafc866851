/* SPDX-License-Identifier: GPL-2.0-only */
/* A reader's description names a command that shows a recording. docs/readers.md has the keys. */
#ifndef DESCRIBED_READER_H
#define DESCRIBED_READER_H

#include "evidence/scenario.h"

struct reader_description {
	struct scenario overlay; /* its command, and what that prints */
	struct strv can;
};

/* Fills a zeroed description. An error names the line and the cause. */
int reader_description__load(struct reader_description *description, const char *path);
/* Whether the reader claims to understand what the scenario records. */
bool reader_description__suits(const struct reader_description *description,
			       const struct scenario *scenario);

#endif
