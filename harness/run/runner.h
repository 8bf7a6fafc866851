/* SPDX-License-Identifier: GPL-2.0-only */
/* Takes one scenario to its verdict, here or in a guest, and keeps the evidence of a failure. */
#ifndef RUN_RUNNER_H
#define RUN_RUNNER_H

#include "evidence/scenario.h"
#include "run/settings.h"

/*
 * Fills a zeroed result. False if a signal cut the scenario short; the result
 * then holds what a soak had reconciled, and otherwise nothing. With settings->vm, the first call
 * boots the guest, and exits with a message if there can be none.
 */
bool runner__run(const struct settings *settings, const struct scenario *scenario,
		 struct result *result);
/* The same, but nothing is kept, whatever the verdict. */
bool runner__try(const struct settings *settings, const struct scenario *scenario,
		 struct result *result);
/* The most that a scenario may take, on real hardware. Each of its waits has a closer deadline. */
double runner__time_limit(const struct scenario *scenario);

/* run/guest.c: the same in a guest. The evidence is left in dir. */
bool guest__play(const struct settings *settings, const struct scenario *scenario, const char *dir,
		 struct result *result);
/* Boots the guest if that has not been done, and describes it. */
const char *guest__describe(const struct settings *settings);
/* Within the guest: plays what the host names on standard input, until it names nothing. */
int guest__reside(struct settings *settings, const char *shared);

/* run/keep.c */
/* Makes sure that the results folder can be written, or exits with a message. */
void keep__check_folder(const struct settings *settings);
/* A new folder of that name in the results folder, for the caller to free; or NULL with errno. */
char *keep__new_folder(const struct settings *settings, const char *name);
/* Moves the evidence into the results folder, with the means to run the scenario again. */
void keep__evidence(const struct settings *settings, const struct scenario *scenario,
		    const char *dir, struct result *result);

#endif
