// SPDX-License-Identifier: GPL-2.0-only
/* What children add to their parent's event as they die. */
#include "oracles/kernel/experiment.h"
#include "workloads/churn.h"

#define LIVES (4 * LIVES_PER_PROCESS)

static void count_all_children(struct lab *lab)
{
	struct perf_event_attr attr = lab__counter(lab);
	struct sampler *own, *inherited;

	/* So that the parent has as much time in the one event as in the other. */
	lab__await_sleep(lab);
	own = samplers__open(lab, attr, 0);

	attr.inherit = 1;
	inherited = samplers__open(lab, attr, 0);
	/* A task whose events are all inherited swaps them with its child, in place of a switch. */
	for (u32 i = 1; i < lab->streams; i += 2)
		cleanup_close(&own[i].fd);
	for (u64 round = 1; round <= lab->rounds; round++) {
		lab__burst(lab, LIVES * STAMPS_PER_LIFE);
		lab__await_sleep(lab);
		for_each_sampler(each, inherited) {
			struct reading all = lab__read(lab, each->fd), parent;

			lab__equal(lab, "count", "events counted over all children", all.count,
				   lab__emitted(lab, each->stream) - each->first);
			if (own[each->stream].fd < 0)
				continue;
			parent = lab__read(lab, own[each->stream].fd);
			lab__equal(lab, "not-inherited",
				   "children's events counted without inherit", parent.count, 0);
			/* Each child has run, and none can have run for less than a nanosecond. */
			lab__within(lab, "time-enabled", "nanoseconds enabled, with the children's",
				    parent.enabled + round * LIVES, all.enabled, UNBOUNDED);
			lab__within(lab, "time-running", "nanoseconds running, with the children's",
				    parent.running + round * LIVES, all.running, UNBOUNDED);
		}
	}
}
EXPERIMENT(inheriting, "inherit", count_all_children, .workload = "churn");

static void count_threads_alone(struct lab *lab)
{
	struct perf_event_attr attr = lab__counter(lab);
	struct sampler *all;

	attr.inherit = attr.inherit_thread = 1;
	all = samplers__open(lab, attr, 0);
	for (u64 round = 1; round <= lab->rounds; round++) {
		lab__burst(lab, LIVES * STAMPS_PER_LIFE);
		for_each_sampler(each, all)
			lab__equal(lab, "count",
				   "events counted over the children that are threads",
				   lab__read(lab, each->fd).count,
				   round * (LIVES - LIVES / LIVES_PER_PROCESS) * STAMPS_PER_LIFE);
	}
}
EXPERIMENT(inheriting_threads, "inherit-thread", count_threads_alone, .workload = "churn",
	   .since = "5.13", .flag = "inherit_thread");
