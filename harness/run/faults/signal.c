// SPDX-License-Identifier: GPL-2.0-only
/* In mid-run the signal races with a burst. At the end it finds the rings as they were left. */
#include <signal.h>

#include "run/run.h"

static void send_signal(struct run *run, struct injection *injection)
{
	run__ask_to_stop(run, streq(injection->fault->name, "sigint") ? SIGINT : SIGTERM);
}

static void during(struct run *run, struct injection *injection)
{
	if (injection->at_end)
		return;
	run->demand = DEMAND_EDGE;
	send_signal(run, injection);
}

static const struct fault sigint = {
	.name = "sigint",
	.summary = "the recorder is stopped with SIGINT",
	.owes = "end, with every event from before the signal recorded or counted",
	.moment = "end",
	.stops = true,
	.during = during,
	.after = send_signal,
};
REGISTER(fault, sigint);

static const struct fault sigterm = {
	.name = "sigterm",
	.summary = "the recorder is stopped with SIGTERM",
	.owes = "end, with every event from before the signal recorded or counted",
	.moment = "end",
	.stops = true,
	.during = during,
	.after = send_signal,
};
REGISTER(fault, sigterm);
