// SPDX-License-Identifier: GPL-2.0-only
/* A script that switches one recorder's files by its name signals every other too. */
#include <signal.h>

#include "run/run.h"

static void send_signal(struct run *run, struct injection *injection)
{
	if (run->plan->destination.series || !streq(run->plan->adapter->name, DEFAULT_TOOL))
		run__abandon(run, VERDICT_SKIP,
			     "stray-signal needs a perf record that writes one file");
	child__signal(&run->recorder, SIGUSR2);
}

static const struct fault stray_signal = {
	.name = "stray-signal",
	.summary = "perf record gets SIGUSR2, though it was not told to switch files",
	.owes = "go on recording",
	.moment = "middle",
	.during = send_signal,
};
REGISTER(fault, stray_signal);
