/* SPDX-License-Identifier: GPL-2.0-only */
/* A scenario that is a user's command, to be run as it is and judged by the tap. */
#ifndef SESSION_WATCH_H
#define SESSION_WATCH_H

#include "session/settings.h"

/* Runs it, and leaves its evidence in the folder. */
void watch__gather(const struct settings *settings, const struct scenario *scenario,
		   const char *dir);
/* Whether the latest such command sent its recording to our standard output. */
bool watch__took_our_output(void);

#endif
