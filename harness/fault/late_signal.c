// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <signal.h>

#include "fault/fault.h"

static void signal_before_poll(struct stage *stage, struct strike *strike)
{
	struct ending *ending = &stage->history.ending;
	int err;

	stage__catch_up(stage);
	if (stage->over || ending->asked)
		return;
	err = tracer__signal_before_call(stage->recorder.pid, SIGTERM);
	if (err == -EAGAIN)
		stage__abandon(stage, VERDICT_SKIP,
			       "the recorder's first thread is not waiting in poll()");
	if (err)
		stage__abandon(stage, VERDICT_SKIP, "needs ptrace on x86-64: %s", strerror(-err));
	ending->asked = true;
	ending->asked_signal = SIGTERM;
}

static const struct fault late_signal = {
	.name = "late-signal",
	.summary =
		"SIGTERM comes after the recorder's last look at its flags, just before it polls",
	.owes = "end, and not sleep on",
	.moment = "end",
	.needs_a_live_recorder = true,
	.after = signal_before_poll,
};
REGISTER(fault, late_signal);
