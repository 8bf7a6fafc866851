// SPDX-License-Identifier: GPL-2.0-only
#include <signal.h>

#include "fault/fault.h"

static void hang_up(struct stage *stage, struct strike *strike)
{
	int err;

	if (!stage->pump)
		return;
	fault__doom(stage);
	stage->history.ending.excused_signal = SIGPIPE;
	err = pump__close(stage->pump);
	stage->pump = NULL;
	if (err)
		stage__abandon(stage, VERDICT_BROKEN, "cannot write %s: %s", stage->output,
			       strerror(-err));
}

static const struct fault closed_pipe = {
	.name = "closed-pipe",
	.summary = "the reader of the recorder's output pipe goes away",
	.owes = "die of SIGPIPE or stop with a clear error, having written whole records until then",
	.moment = "middle",
	.needs_pipe = true,
	.before = hang_up,
};
REGISTER(fault, closed_pipe);
