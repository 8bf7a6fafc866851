// SPDX-License-Identifier: GPL-2.0-only
/* In mid-run the signal races with a burst. At the end it finds the rings as they were left. */
#include <signal.h>

#include "fault/fault.h"

static void send_signal(struct stage *stage, const struct strike *strike)
{
	stage__ask_to_stop(stage, streq(strike->fault->name, "sigint") ? SIGINT : SIGTERM);
}

static void during(struct stage *stage, struct strike *strike)
{
	if (strike->at_end)
		return;
	stage->demand = DEMAND_EDGE;
	send_signal(stage, strike);
}

static void after(struct stage *stage, struct strike *strike)
{
	send_signal(stage, strike);
}

static const struct fault sigint = {
	.name = "sigint",
	.summary = "the recorder is stopped with SIGINT",
	.owes = "end, with every event from before the signal recorded or counted",
	.moment = "end",
	.during = during,
	.after = after,
};
REGISTER(fault, sigint);

static const struct fault sigterm = {
	.name = "sigterm",
	.summary = "the recorder is stopped with SIGTERM",
	.owes = "end, with every event from before the signal recorded or counted",
	.moment = "end",
	.during = during,
	.after = after,
};
REGISTER(fault, sigterm);
