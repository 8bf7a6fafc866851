/* SPDX-License-Identifier: GPL-2.0-only */
/* The standard streams of a command that is watched, which are the user's. */
#ifndef SESSION_WATCH_H
#define SESSION_WATCH_H

#include "cli/session/settings.h"
#include "report/report.h"

/* Copies what such a command printed in a guest, from its folder to one that the host sees. */
void watch__hand_over_output(const char *dir, const char *shared);
/*
 * Standard output is the command's, so from now on what we print goes to standard error; unless
 * the user has asked for a format there, and no recording has gone there.
 */
void watch__yield_output(const struct outputs *outputs, bool has_recording);
/* On the host: prints what was handed over, and removes it. */
void watch__print_output(const char *shared);

#endif
