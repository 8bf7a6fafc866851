// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

static void end_target(struct stage *stage, struct strike *strike)
{
	if (stage->over || stage->history.ending.asked)
		return;
	stage__end_workload(stage);
	/* A recorder of whole CPUs has no reason to care. */
	if (stage->habits.system_wide)
		stage__ask_to_stop(stage, 0);
	stage->history.ending.asked = true;
}

static const struct fault target_exit = {
	.name = "target-exit",
	.summary = "the workload exits, and nobody tells the recorder to stop",
	.owes = "read what is left in its rings, and end by itself",
	.moment = "end",
	.after = end_target,
};
REGISTER(fault, target_exit);
