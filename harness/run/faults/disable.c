// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

static void turn_off(struct run *run, struct injection *injection)
{
	if (run->control < 0)
		return;
	run__command(run, "disable");
	run->demand = DEMAND_FORBIDDEN;
	injection->state = true;
}

static void turn_on(struct run *run, struct injection *injection)
{
	if (injection->state && run->control >= 0 && run->state != RUN_STOPPING) {
		run__command(run, "enable");
		run->demand = DEMAND_REQUIRED;
	}
}

static const struct fault disable = {
	.name = "disable",
	.summary = "the recorder is disabled through its control channel for a phase",
	.owes = "record nothing of that phase, and all of the others",
	.moment = "middle",
	.needs_control = true,
	.needs_a_live_recorder = true,
	.before = turn_off,
	.after = turn_on,
};
REGISTER(fault, disable);
