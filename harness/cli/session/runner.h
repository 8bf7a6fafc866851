/* SPDX-License-Identifier: GPL-2.0-only */
/* Takes one scenario to its verdict on this machine: plan, run, judge. */
#ifndef SESSION_RUNNER_H
#define SESSION_RUNNER_H

#include "cli/session/settings.h"
#include "run/run.h"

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

/* cli/session/soak.c */

/* In place of run__phases() and run__finish(). */
void soak__run(struct run *run, const struct settings *settings);

/* cli/session/confirm.c */

/*
 * Tries the bugs that would explain the result's findings, on the machine where the case ran. What
 * they show goes into its facts, and into the evidence in dir.
 */
void confirm__known_bugs(const struct settings *settings, const char *dir, struct result *result);

#endif
