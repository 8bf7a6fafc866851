// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

static void replace_image(struct stage *stage, struct strike *strike)
{
	stage->history.execs++;
	stage->history.threads_exited = true;
	stage__order_all(stage, ORDER_EXEC, 0);
}

static void check_inheritance(struct stage *stage, struct strike *strike)
{
	if (stage->habits.no_inherit)
		stage__abandon(stage, VERDICT_SKIP,
			       "the new image's threads need a recorder that inherits");
}

static const struct fault exec = {
	.name = "exec",
	.summary = "the workload calls exec, and goes on with new threads",
	.owes = "record and describe the new threads",
	.moment = "middle",
	.prepare = check_inheritance,
	.before = replace_image,
};
REGISTER(fault, exec);
