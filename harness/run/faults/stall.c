// SPDX-License-Identifier: GPL-2.0-only
#include <signal.h>

#include "base/proc/tasks.h"
#include "run/run.h"

#include "base/clock.h"

/*
 * perf takes any SIGCHLD for the end of the program that times it, even one that says that
 * it has stopped. So where there is such a program, only perf itself is stopped. 0 stands for all.
 */
static pid_t stopped_alone(const struct run *run)
{
	return run->plan->terms.has_child && !run->plan->terms.launches ?
		       tasks__event_holder(run->recorder.pid) :
		       0;
}

static bool is_stopped(void *context)
{
	struct run *run = context;
	pid_t alone = stopped_alone(run);
	struct activity activity;

	if (alone)
		tasks__own_activity(alone, &activity);
	else
		tasks__activity(run->recorder.pid, &activity);
	return activity.stopped == activity.threads;
}

void run__stall(struct run *run)
{
	pid_t alone = stopped_alone(run);

	if (alone)
		kill(alone, SIGSTOP);
	else
		child__signal(&run->recorder, SIGSTOP);
	run->stalled = deadline__await(run__deadline(run), is_stopped, run);
	if (!run->stalled)
		run__give_up_on(run, "stop on SIGSTOP");
}

void run__resume(struct run *run)
{
	run->stalled = false;
	child__signal(&run->recorder, SIGCONT);
}

static void stop(struct run *run, struct injection *injection)
{
	run__stall(run);
}

static void resume(struct run *run, struct injection *injection)
{
	run__resume(run);
}

static const struct fault stall = {
	.name = "stall",
	.summary = "the recorder is stopped for a whole phase, so its rings overflow",
	.owes = "count every event that it missed",
	.moment = "middle",
	.overflows = true,
	.freezes = true,
	.before = stop,
	.release = resume,
};
REGISTER(fault, stall);
