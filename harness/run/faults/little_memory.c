// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

static const struct fault little_memory = {
	.name = "little-memory",
	.summary = "the recorder may lock no memory beyond perf_event_mlock_kb",
	.owes = "account for every event, or stop with a clear error",
	.must_stop_recorder = true,
	.needs = "memlock-limit",
	.prepare = fault__allow_refusal,
	.in_recorder = fault__forbid_locking,
};
REGISTER(fault, little_memory);
