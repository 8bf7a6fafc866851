/* SPDX-License-Identifier: GPL-2.0-only */
/* One attempt at a scenario, here or in a guest, in a scratch folder. */
#ifndef SESSION_ATTEMPT_H
#define SESSION_ATTEMPT_H

#include "cli/session/settings.h"

/*
 * Fills a zeroed result, with known bugs applied. Returns as runner__run() does. If dir is
 * not NULL, it gets the folder of the evidence, for the caller to remove and to free.
 */
bool attempt__run(const struct settings *settings, const struct scenario *scenario,
		  struct result *result, char **dir);
/* The same with the reference recorder for the subject, sound if the defect is NULL, and no known
 * bugs. */
bool attempt__run_reference(const struct settings *settings, const char *defect,
			    const struct scenario *scenario, struct result *result);

/* The same with any recorder; NULL is perf. */
bool attempt__run_with(const struct settings *settings, const struct adapter *stand_in,
		       const struct scenario *scenario, struct result *result, char **dir);

#endif
