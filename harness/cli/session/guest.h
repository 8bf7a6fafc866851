/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Running a scenario in a guest. A resident harness there is sent the name of a shared
 * folder, runs the scenario in it, and leaves its answer beside it. A guest that goes
 * down costs that scenario alone. Each process has one guest.
 */
#ifndef SESSION_GUEST_H
#define SESSION_GUEST_H

#include "cli/session/settings.h"

/* As runner__run(). The evidence of a case that passes is left only with settings->keep. */
bool guest__run(const struct settings *settings, const struct scenario *scenario, const char *dir,
		struct result *result);
/* Boots the guest if that has not been done, and describes it. Exits with a message if there can be
 * none. */
const char *guest__describe(const struct settings *settings);
/* Within the guest: runs what the host names on standard input, until it names nothing. */
int guest__reside(const struct settings *settings, const char *shared);

#endif
