// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

static void move(struct stage *stage, struct strike *strike)
{
	if (stage->history.cpus < 2)
		stage__abandon(stage, VERDICT_SKIP, "needs two CPUs; try --vm");
	stage->history.moved = true;
	stage__order_all(stage, ORDER_MOVE, stage->history.cpus - 1);
}

static const struct fault migrate = {
	.name = "migrate",
	.summary = "every stream moves to the CPU before its own, and is pinned there",
	.owes = "follow the streams, and describe those that come into view",
	.moment = "middle",
	.before = move,
};
REGISTER(fault, migrate);
