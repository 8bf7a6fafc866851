// SPDX-License-Identifier: GPL-2.0-only
/*
 * kernel-warning. Lockups and RCU stalls are left out: a starved virtual CPU
 * causes them in a sound kernel, and a real one shows as a hang.
 */
#include "check/checker.h"

static void finish(void *state, const struct books *books, struct result *result)
{
	const struct history *history = books->history;
	char *warning __free = text__grep(history->kernel_log,
					  "WARNING: |BUG: ([^s]|s[^o])|kernel BUG at|Oops|UBSAN: |"
					  "general protection fault[,:] ");

	/* On a shared machine, a warning with no perf function in its trace is not our doing. */
	if (warning && (history->whole_kernel_is_ours || strstr(history->kernel_log, " perf_")))
		result__find(result, "kernel-warning", "the kernel logged: %s", warning);
}

static const struct checker kernel_log = { .finish = finish };
REGISTER(checker, kernel_log);
