// SPDX-License-Identifier: GPL-2.0-only
#include <signal.h>

#include "fault/fault.h"
#include "proc/tasks.h"

#include "util/clock.h"

static bool is_stopped(void *context)
{
	struct stage *stage = context;
	struct activity activity;

	tasks__activity(stage->recorder.pid, &activity);
	return activity.stopped == activity.threads;
}

static void stop(struct stage *stage, struct strike *strike)
{
	child__signal(&stage->recorder, SIGSTOP);
	if (!deadline__await(stage__patience(stage), is_stopped, stage))
		stage__give_up_on(stage, "stop on SIGSTOP");
}

static void resume(struct stage *stage, struct strike *strike)
{
	child__signal(&stage->recorder, SIGCONT);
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
