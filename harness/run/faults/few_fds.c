// SPDX-License-Identifier: GPL-2.0-only
#include <linux/capability.h>

#include "run/run.h"

static int limit_descriptors(const struct injection *injection)
{
	return fault__limit(RLIMIT_NOFILE, (rlim_t)injection__number(injection), CAP_SYS_RESOURCE);
}

static const struct fault few_fds = {
	.name = "few-fds",
	.summary = "the recorder may have only that many descriptors",
	.owes = "account for every event, or stop with a clear error",
	.argument = "16",
	.must_stop_recorder = true,
	.check_argument = fault__wants_number,
	.prepare = fault__allow_refusal,
	.in_recorder = limit_descriptors,
};
REGISTER(fault, few_fds);
