// SPDX-License-Identifier: GPL-2.0-only
/*
 * How many descriptors a recorder takes for its events depends on the machine, so no fixed limit
 * finds what it opens after them. This limit is set anew from each event that it opens.
 */

#include "run/run.h"

static void limit_descriptors(struct run *run, struct injection *injection,
			      const struct traced_open *open)
{
	struct rlimit limit;

	/* One that it opens on itself is a probe. */
	if (open->target <= 0 || open->target == run->recorder.pid || open->result < 0 ||
	    prlimit(open->caller, RLIMIT_NOFILE, NULL, &limit))
		return;
	limit.rlim_cur = limit.rlim_max;
	if (open->returned)
		limit.rlim_cur = MIN(limit.rlim_max,
				     (rlim_t)(open->result + 1 + injection__number(injection)));
	if (prlimit(open->caller, RLIMIT_NOFILE, &limit, NULL))
		run__abandon(run, VERDICT_BROKEN, "cannot limit the recorder's descriptors: %m");
}

static const struct fault spare_fds = {
	.name = "spare-fds",
	.summary =
		"once its events are open, the recorder's soft limit leaves that many descriptors",
	.owes = "account for every event, or stop with a clear error",
	.argument = "0",
	.must_stop_recorder = true,
	.check_argument = fault__wants_number,
	.prepare = fault__allow_refusal,
	.at_open = limit_descriptors,
};
REGISTER(fault, spare_fds);
