// SPDX-License-Identifier: GPL-2.0-only
/* A script that runs its program under a recorder learns of its failure only from the recorder. */
#include <signal.h>
#include <sys/wait.h>

#include "run/run.h"

#define MOST_STATUS 125

static int wants_status(const char *argument)
{
	u64 status;

	return streq(argument, "killed") || (text__to_u64(argument, &status) && status &&
					     status <= MOST_STATUS) ?
		       0 :
		       fail(-EINVAL, "an exit status from 1 to 125, or killed");
}

static void fail_target(struct run *run, struct injection *injection)
{
	if (!run__is_recording(run))
		return;
	run->workload_status = streq(injection->argument, "killed") ?
				       W_EXITCODE(0, SIGKILL) :
				       W_EXITCODE((int)injection__number(injection), 0);
	run__observe(run, ending, .child_status = run->workload_status,
		     .passes_status_on = run->plan->control.passes_status_on);
	run__ask_to_stop(run, 0);
}

static const struct fault target_fails = {
	.name = "target-fails",
	.summary = "the workload that the recorder launched ends with that status, or is killed",
	.owes = "read what is left in its rings; perf record must then end in the same way",
	.moment = "end",
	.argument = "3",
	.stops = true,
	.needs_launch = true,
	.check_argument = wants_status,
	.after = fail_target,
};
REGISTER(fault, target_fails);
