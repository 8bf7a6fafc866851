// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

static void hang_up(struct run *run, struct injection *injection)
{
	cleanup_close(&run->control);
	cleanup_close(&run->ack);
}

static const struct fault control_hangup = {
	.name = "control-hangup",
	.summary = "the peer closes the recorder's control channel",
	.owes = "go on recording",
	.moment = "middle",
	.needs_control = true,
	.before = hang_up,
};
REGISTER(fault, control_hangup);
