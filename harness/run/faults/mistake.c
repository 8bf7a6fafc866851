// SPDX-License-Identifier: GPL-2.0-only
/* The user has slipped. A script learns of that only from the recorder's exit status. */
#include "run/run.h"

static void allow_refusal(struct run *run, struct injection *injection)
{
	run__observe(run, ending, .may_fail = true, .is_misused = true);
}

static const struct fault mistake = {
	.name = "mistake",
	.summary = "the recorder's options ask for what it cannot do",
	.owes = "account for every event, or stop with a clear error",
	.must_stop_recorder = true,
	.is_in_options = true,
	.prepare = allow_refusal,
};
REGISTER(fault, mistake);
