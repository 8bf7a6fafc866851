// SPDX-License-Identifier: GPL-2.0-only
/*
 * kernel-warning. Lockups and RCU stalls are left out: a starved virtual CPU
 * causes them in a sound kernel, and a real one shows as a hang.
 */
#include "oracles/health/kernel_log.h"
#include "oracles/stamps/checker.h"

void kernel_log__judge(const struct evidence *evidence, struct result *result)
{
	char *warning __free = text__grep(evidence->kernel.log,
					  "WARNING: |BUG: ([^s]|s[^o])|kernel BUG at|Oops|UBSAN: |"
					  "general protection fault[,:] ");

	/* On a shared machine, a warning with no perf function in its trace is not our doing. */
	if (warning && (evidence->host.is_guest || strstr(evidence->kernel.log, " perf_")))
		result__find(result, KIND_KERNEL_WARNING, "the kernel logged: %s", warning);
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	kernel_log__judge(accounting->evidence, result);
}

static const struct checker kernel_log = { .finish = finish };
REGISTER(checker, kernel_log);
