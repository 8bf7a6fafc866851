// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

/* One burst leaves the recorder stuck in the middle of a write; the phase's own then follows. */
static void block(struct run *run, struct injection *injection)
{
	pump__hold(run->pump, true);
	run__burst(run, injection->burst);
	if (!run->spins)
		run__await_idle(run);
}

static void unblock(struct run *run, struct injection *injection)
{
	pump__hold(run->pump, false);
}

static const struct fault slow_pipe = {
	.name = "slow-pipe",
	.summary = "nobody reads the recorder's output pipe for two bursts",
	.owes = "keep the kernel off data that it has yet to write, and count what it missed",
	.moment = "middle",
	.overflows = true,
	.freezes = true,
	.needs_pipe = true,
	.before = block,
	.release = unblock,
};
REGISTER(fault, slow_pipe);
