// SPDX-License-Identifier: GPL-2.0-only
#include <signal.h>

#include "run/run.h"

static void hang_up(struct run *run, struct injection *injection)
{

	if (!run->pump)
		return;
	fault__allow_failure(run);
	run__observe(run, ending, .excused_signal = SIGPIPE);
	run__close_pipe(run);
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
