// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

static void end_thread(struct stage *stage, struct strike *strike)
{
	u32 stream = 0, living = 0;

	for (u32 i = 0; i < stage->ledger->streams; i++) {
		if (!stage->ledger->slots[i].ended) {
			stream = i;
			living++;
		}
	}
	/* The workload would end with its last stream. */
	if (living < 2 || stage->over)
		return;
	/* A ring of its own could never announce its loss afterwards. */
	if (!stage->history.overwrite)
		stage__closing_round(stage);
	stage__end_stream(stage, stream);
}

static const struct fault thread_exit = {
	.name = "thread-exit",
	.summary = "one thread of the workload exits, and the others go on",
	.owes = "go on recording the others, and sleep when they are silent",
	.moment = "middle",
	.needs_threads = true,
	.before = end_thread,
};
REGISTER(fault, thread_exit);
