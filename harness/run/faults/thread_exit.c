// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

static void end_thread(struct run *run, struct injection *injection)
{
	u32 stream = 0, living = 0;

	for (u32 i = 0; i < run->ledger->streams; i++) {
		if (!run->ledger->slots[i].ended) {
			stream = i;
			living++;
		}
	}
	/* The workload would end with its last stream. */
	if (living < 2 || run__is_over(run))
		return;
	/* A ring of its own could never announce its loss afterwards. */
	if (!run->plan->terms.overwrite)
		run__closing_round(run);
	run__end_stream(run, stream);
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
