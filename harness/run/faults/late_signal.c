// SPDX-License-Identifier: GPL-2.0-only
#include <signal.h>

#include "run/oracle.h"
#include "run/run.h"

static void signal_before_poll(struct run *run, struct injection *injection)
{
	int err;

	run__catch_up(run);
	if (!run__is_recording(run))
		return;
	oracles__call(before_stop, run);
	err = tracer__signal_before_call(run->recorder.pid, SIGTERM);
	if (err == -EAGAIN)
		run__abandon(run, VERDICT_SKIP,
			     "the recorder's first thread is not waiting in poll()");
	if (err)
		run__abandon(run, VERDICT_SKIP, "needs ptrace on x86-64: %s", strerror(-err));
	run__note_stop(run, SIGTERM);
}

static const struct fault late_signal = {
	.name = "late-signal",
	.summary =
		"SIGTERM comes after the recorder's last look at its flags, just before it polls",
	.owes = "end, and not sleep on",
	.moment = "end",
	.stops = true,
	.needs = "ptrace",
	.needs_a_live_recorder = true,
	.after = signal_before_poll,
};
REGISTER(fault, late_signal);
