/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Cases side by side. Each job is a worker process, with a guest of its own under --vm.
 * Cases are handed out in order and their results come back in order, whatever the number.
 */
#ifndef SESSION_JOBS_H
#define SESSION_JOBS_H

#include "cli/session/cases.h"
#include "cli/session/settings.h"

/* Like pipeline__run(). */
typedef bool case_runner(const struct settings *settings, const struct scenario *scenario,
			 struct result *result);

struct jobs;

/* As many as suit this machine and these cases. */
size_t jobs__default(const struct settings *settings, const entry_list *queue);
/* The settings and the queue must outlive the jobs. Exits with a message if there can be no guest.
 */
struct jobs *jobs__start(size_t count, const struct settings *settings, const entry_list *queue,
			 case_runner *run);
/* The description of the guests, or NULL. */
const char *jobs__guest(const struct jobs *jobs);
/* Waits for the result of the next case. Returns as the runner does. */
bool jobs__next(struct jobs *jobs, struct result *result);
/* Cuts short what still runs, discards what was not asked for, and frees the jobs. */
void jobs__end(struct jobs *jobs);

#endif
