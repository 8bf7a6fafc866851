// SPDX-License-Identifier: GPL-2.0-only
/* What several faults do alike. */
#include <linux/capability.h>
#include <sys/prctl.h>

#include "run/run.h"

void fault__allow_failure(struct run *run)
{
	/* It will have no chance to report earlier loss afterwards. */
	if (!run->plan->terms.overwrite && run->state == RUN_RECORDING) {
		for (u64 i = 0; i < run__rounds_to_sample(run); i++)
			run__closing_round(run);
		run__catch_up(run);
	}
	run->state = MAX(run->state, RUN_MAY_FAIL);
	run__observe(run, ending, .may_fail = true);
}

void fault__allow_refusal(struct run *run, struct injection *injection)
{
	run__observe(run, ending, .may_fail = true);
}

int fault__limit(int resource, rlim_t most, unsigned long overriding_capability)
{
	const struct rlimit limit = { most, most };

	/* Only those who have the capability may drop it, and only they need to. */
	prctl(PR_CAPBSET_DROP, overriding_capability);
	return setrlimit((unsigned int)resource, &limit) ? -errno : 0;
}

int fault__forbid_locking(const struct injection *injection)
{
	return fault__limit(RLIMIT_MEMLOCK, 0, CAP_IPC_LOCK);
}
