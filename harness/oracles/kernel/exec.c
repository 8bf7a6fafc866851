// SPDX-License-Identifier: GPL-2.0-only
/* What exec does to events. */
#include "oracles/kernel/experiment.h"

/*
 * The workload's first thread calls exec, and then starts the streams, so they inherit what is
 * left of its events.
 */
static void expect_after_exec(struct lab *lab, struct perf_event_attr attr, bool counts,
			      const char *name, const char *what)
{
	int fd __close = -1;
	u64 before = ledger__total(lab->ledger);

	attr.inherit = 1;
	fd = lab__open_event(lab, attr, lab->ledger->pid, -1);
	run__order_all(lab->run, ORDER_EXEC, 0);
	lab__flow(lab);
	lab__park(lab);
	lab__equal(lab, name, what, lab__read(lab, fd).count,
		   counts ? ledger__total(lab->ledger) - before : 0);
}

/* The streams themselves never call exec. */
static void expect_without_exec(struct lab *lab, struct perf_event_attr attr, bool counts)
{
	struct sampler *all __free = samplers__open(lab, attr, 0);

	lab__burst(lab, QUIET_BURST);
	for_each_sampler(each, all) {
		lab__equal(lab, "before-exec", "events counted before any exec",
			   lab__read(lab, each->fd).count, counts ? QUIET_BURST : 0);
		cleanup_close(&each->fd);
	}
}

static void enable_on_exec(struct lab *lab)
{
	struct perf_event_attr attr = lab__counter(lab);

	attr.disabled = 1;
	for (u64 round = 0; round < lab->rounds; round++) {
		attr.enable_on_exec = 0;
		expect_after_exec(lab, attr, false, "stays-off", "events counted while disabled");
		attr.enable_on_exec = 1;
		expect_without_exec(lab, attr, false);
		expect_after_exec(lab, attr, true, "enabled",
				  "events counted after enable_on_exec");
	}
}
EXPERIMENT(enabling_on_exec, "enable-on-exec", enable_on_exec);

static void remove_on_exec(struct lab *lab)
{
	struct perf_event_attr attr = lab__counter(lab);

	for (u64 round = 0; round < lab->rounds; round++) {
		attr.remove_on_exec = 0;
		expect_after_exec(lab, attr, true, "stays-on", "events counted after an exec");
		attr.remove_on_exec = 1;
		expect_without_exec(lab, attr, true);
		expect_after_exec(lab, attr, false, "removed",
				  "events counted after remove_on_exec");
	}
}
EXPERIMENT(removing_on_exec, "remove-on-exec", remove_on_exec, .since = "5.13",
	   .flag = "remove_on_exec");
