/* SPDX-License-Identifier: GPL-2.0-only */
/* Whether to look for a failure in the recorder or in the kernel. docs/recorders.md has the rules.
 */
#ifndef SESSION_BLAME_H
#define SESSION_BLAME_H

#include "cli/session/settings.h"

/*
 * Sets the blame of each finding that no known bug excuses, and changes nothing
 * else. It makes at most two more attempts.
 */
void blame__assign(const struct settings *settings, const struct scenario *scenario,
		   struct result *result);

#endif
