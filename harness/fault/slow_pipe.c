// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

/* One burst leaves the recorder stuck in the middle of a write; the phase's own then follows. */
static void block(struct stage *stage, struct strike *strike)
{
	pump__hold(stage->pump, true);
	stage__burst(stage, strike->burst);
	if (stage->history.ending.spun <= 0)
		stage__await_idle(stage);
}

static void unblock(struct stage *stage, struct strike *strike)
{
	pump__hold(stage->pump, false);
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
