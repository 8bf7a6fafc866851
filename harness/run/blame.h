/* SPDX-License-Identifier: GPL-2.0-only */
/* Whether to look for a failure in the recorder or in the kernel. docs/recorders.md has the rules.
 */
#ifndef RUN_BLAME_H
#define RUN_BLAME_H

#include "evidence/scenario.h"
#include "run/settings.h"

/*
 * Sets the blame of each finding that no known bug excuses, and changes nothing
 * else. It plays the scenario at most twice more.
 */
void blame__assign(const struct settings *settings, const struct scenario *scenario,
		   struct result *result);

/* As runner__try(), with the reference recorder for the subject; sound if the defect is NULL. */
bool runner__try_reference(const struct settings *settings, const char *defect,
			   const struct scenario *scenario, struct result *result);

#endif
