/* SPDX-License-Identifier: GPL-2.0-only */
/* Takes one scenario to its verdict on this machine: plan, run, judge. */
#ifndef SESSION_RUNNER_H
#define SESSION_RUNNER_H

#include "cli/session/settings.h"

/*
 * Fills a zeroed result, and leaves the evidence in dir, which is empty. False if a signal
 * cut the scenario short; the result then holds what a soak had reconciled.
 */
bool runner__run(const struct settings *settings, const struct scenario *scenario, const char *dir,
		 struct result *result);
/* Fills a zeroed result from the evidence in a folder, before known bugs. */
void runner__judge(const char *dir, struct result *result);
/* The most that a scenario may take, on real hardware. Each of its waits has a closer deadline. */
double runner__time_limit(const struct scenario *scenario);

#endif
