// SPDX-License-Identifier: GPL-2.0-only
#include <linux/capability.h>
#include <unistd.h>

#include "fault/fault.h"

static void set_allowance(struct stage *stage, struct strike *strike)
{
	char *kb __free = xasprintf("%ld", strike__number(strike));
	u64 needed = stage->history.ring_bytes + (u64)sysconf(_SC_PAGESIZE);

	stage__change_setting(stage, "/proc/sys/kernel/perf_event_mlock_kb", kb);
	stage->history.ending.may_fail |= needed > (u64)strike__number(strike) * 1024;
}

static int limit_locking(const struct strike *strike)
{
	return fault__limit(RLIMIT_MEMLOCK, 0, CAP_IPC_LOCK);
}

static const struct fault mlock_kb = {
	.name = "mlock-kb",
	.summary = "perf_event_mlock_kb is set to that, and is all that the recorder may lock",
	.owes = "keep the law if its rings fit, and otherwise stop with a clear error",
	.argument = "132",
	.intrusive = true,
	.refuse = fault__wants_number,
	.prepare = set_allowance,
	.in_recorder = limit_locking,
};
REGISTER(fault, mlock_kb);
