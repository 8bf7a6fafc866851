/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Distributions backport and relabel, so where a version leaves it open whether a known bug is
 * there, its reproducer is asked.
 */
#ifndef SESSION_CONFIRM_H
#define SESSION_CONFIRM_H

#include "cli/session/settings.h"

/*
 * Tries the bugs that would explain the result's findings, on the machine where the case ran. What
 * they show goes into its facts, and into the evidence in dir.
 */
void confirm__known_bugs(const struct settings *settings, const char *dir, struct result *result);

#endif
