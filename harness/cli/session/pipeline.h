/* SPDX-License-Identifier: GPL-2.0-only */
/* The whole way of one case: an attempt, the blame for a failure, and keeping the evidence. */
#ifndef SESSION_PIPELINE_H
#define SESSION_PIPELINE_H

#include "cli/session/settings.h"

/* Fills a zeroed result. False if a signal cut it short; the result then holds what a soak had
 * reconciled. */
bool pipeline__run(const struct settings *settings, const struct scenario *scenario,
		   struct result *result);

/* cli/session/blame.c */

/*
 * Sets the blame of each finding that no known bug excuses, and changes nothing
 * else. It makes at most two more attempts.
 */
void blame__assign(const struct settings *settings, const struct scenario *scenario,
		   struct result *result);

/* cli/session/keep.c */

/* Makes sure that it can be written, or exits with a message. */
void keep__check_folder(const struct settings *settings);
/* Moves the evidence into it, with the means to judge it again, and to run the scenario again. */
void keep__evidence(const struct settings *settings, const struct scenario *scenario,
		    const char *dir, struct result *result);

/* cli/session/mail.c */

struct mail {
	const struct settings *settings;
	const struct scenario *scenario;
	const struct result *result;
	const char *title;     /* NULL for its first finding's kind and its name */
	const char *how_often; /* NULL if it was run once */
};

/* Writes report.txt into the result's folder. */
int mail__save(const struct mail *mail);

#endif
