/* SPDX-License-Identifier: GPL-2.0-only */
/* The results folder. It comes into being with the first case that is kept. */
#ifndef SESSION_KEEP_H
#define SESSION_KEEP_H

#include "cli/session/settings.h"

/* Makes sure that it can be written, or exits with a message. */
void keep__check_folder(const struct settings *settings);
/* Moves the evidence into it, with the means to judge it again, and to run the scenario again. */
void keep__evidence(const struct settings *settings, const struct scenario *scenario,
		    const char *dir, struct result *result);

#endif
