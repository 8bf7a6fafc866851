/* SPDX-License-Identifier: GPL-2.0-only */
/* What results say beyond their cases, so that they can be read far from the machine that made
 * them. */
#ifndef SESSION_DESCRIBE_H
#define SESSION_DESCRIBE_H
#include "cli/session/settings.h"
#include "report/report.h"

/* Adds the distribution and its packages to the environment. */
void describe__packages(struct results *results, const struct settings *settings);
/* Adds the title, the text and the fix of each known bug that showed. */
void describe__known_bugs(struct results *results, const struct known_bugs *bugs);

#endif
