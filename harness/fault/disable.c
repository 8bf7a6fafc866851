// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

static void turn_off(struct stage *stage, struct strike *strike)
{
	if (!stage->habits.control)
		return;
	stage__command(stage, "disable");
	stage->demand = DEMAND_FORBIDDEN;
	strike->state = true;
}

static void turn_on(struct stage *stage, struct strike *strike)
{
	if (strike->state && stage->habits.control && !stage->history.ending.asked) {
		stage__command(stage, "enable");
		stage->demand = DEMAND_REQUIRED;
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
