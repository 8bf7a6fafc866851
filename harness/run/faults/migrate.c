// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

static void move(struct run *run, struct injection *injection)
{
	run->moved = true;
	run__observe(run, course, .moved = true);
	run__order_all(run, ORDER_MOVE, run->cpus - 1);
}

static const struct fault migrate = {
	.name = "migrate",
	.summary = "every stream moves to the CPU before its own, and is pinned there",
	.owes = "follow the streams, and describe those that come into view",
	.moment = "middle",
	.needs = "two-cpus",
	.before = move,
};
REGISTER(fault, migrate);
