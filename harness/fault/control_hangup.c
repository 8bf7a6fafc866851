// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

static void hang_up(struct stage *stage, struct strike *strike)
{
	cleanup_close(&stage->control);
	cleanup_close(&stage->ack);
	stage->habits.control = false;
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
