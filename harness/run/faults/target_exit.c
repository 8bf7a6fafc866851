// SPDX-License-Identifier: GPL-2.0-only
#include "run/oracle.h"
#include "run/run.h"

static void end_target(struct run *run, struct injection *injection)
{
	if (!run__is_recording(run))
		return;
	oracles__call(before_stop, run);
	run__read_kernel_loss(run);
	run__end_workload(run);
	/* A recorder of whole CPUs has no reason to care. */
	if (run->plan->scope.system_wide)
		run__ask_to_stop(run, 0);
	run__note_stop(run, 0);
}

static const struct fault target_exit = {
	.name = "target-exit",
	.summary = "the workload exits, and nobody tells the recorder to stop",
	.owes = "read what is left in its rings, and end by itself",
	.moment = "end",
	.stops = true,
	.after = end_target,
};
REGISTER(fault, target_exit);
