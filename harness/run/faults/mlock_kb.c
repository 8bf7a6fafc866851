// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

static void set_allowance(struct run *run, struct injection *injection)
{
	char *kb __free = xasprintf("%ld", injection__number(injection));
	u64 needed = run->plan->terms.ring_bytes + machine__get()->page_size;

	run__change_setting(run, "/proc/sys/kernel/perf_event_mlock_kb", kb);
	run__observe(run, ending, .may_fail = needed > (u64)injection__number(injection) * 1024);
}

static const struct fault mlock_kb = {
	.name = "mlock-kb",
	.summary = "perf_event_mlock_kb is set to that, and is all that the recorder may lock",
	.owes = "account for every event if its rings fit, and otherwise stop with a clear error",
	.argument = "132",
	.intrusive = true,
	.needs = "memlock-limit",
	.check_argument = fault__wants_number,
	.prepare = set_allowance,
	.in_recorder = fault__forbid_locking,
};
REGISTER(fault, mlock_kb);
