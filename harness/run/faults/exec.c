// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

static void replace_image(struct run *run, struct injection *injection)
{
	run->execs++;
	run__observe(run, course, .threads_exited = true);
	run__order_all(run, ORDER_EXEC, 0);
}

static void check_inheritance(struct run *run, struct injection *injection)
{
	if (run->plan->scope.no_inherit)
		run__abandon(run, VERDICT_SKIP,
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
