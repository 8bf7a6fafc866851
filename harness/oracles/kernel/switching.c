// SPDX-License-Identifier: GPL-2.0-only
/* Switching a ring or an event off and on again while stamps flow. */
#include "oracles/kernel/experiment.h"

/* While streams run free, no stamp that came before such a call is touched by it. */
static u64 *switch_in_flow(struct sampler *all, const char *call, unsigned long request,
			   u32 argument)
{
	struct lab *lab = all->lab;
	u64 *before = xcalloc(lab->streams, sizeof(*before));

	lab__flow(lab);
	for_each_sampler(each, all) {
		sampler__drain(each);
		before[each->stream] = lab__emitted(lab, each->stream);
		lab__must(lab, call, ioctl(each->fd, request, argument));
	}
	lab__park(lab);
	return before;
}

static void switch_on_in_flow(struct sampler *all, const char *call, unsigned long request)
{
	struct lab *lab = all->lab;
	u64 *from __free = xcalloc(lab->streams, sizeof(*from)), *to __free = NULL;

	for_each_stream(i, lab)
		from[i] = lab__emitted(lab, i);
	to = switch_in_flow(all, call, request, 0);
	samplers__settle(all);
	for_each_stream(i, lab)
		lab__equal(lab, "while-off", "samples from before it was switched on again",
			   sampler__seen(&all[i], from[i], to[i]), 0);
	samplers__expect(all, "while-on", "samples after it was switched on again", QUIET_BURST);
}

static void pause_output(struct lab *lab)
{
	struct sampler *all = samplers__open(lab, lab__sampling(lab), ROOMY_RING);

	for (u64 round = 0; round < lab->rounds; round++) {
		free(switch_in_flow(all, "PAUSE_OUTPUT", PERF_EVENT_IOC_PAUSE_OUTPUT, 1));
		samplers__settle(all);
		samplers__expect(all, "while-off", "samples written to a paused ring", 0);
		switch_on_in_flow(all, "PAUSE_OUTPUT", PERF_EVENT_IOC_PAUSE_OUTPUT);
	}
	samplers__balance(all);
}
EXPERIMENT(pausing, "pause-output", pause_output);

static void disable_in_flow(struct sampler *all)
{
	struct lab *lab = all->lab;
	u64 *uncounted __free = xcalloc(lab->streams, sizeof(*uncounted)), *before __free = NULL;
	u64 *after __free = xcalloc(lab->streams, sizeof(*after));

	for_each_stream(i, lab)
		uncounted[i] = lab__emitted(lab, i) - lab__read(lab, all[i].fd).count;
	before = switch_in_flow(all, "DISABLE", PERF_EVENT_IOC_DISABLE, 0);
	for_each_stream(i, lab)
		after[i] = lab__emitted(lab, i);
	samplers__settle(all);
	samplers__expect(all, "while-off", "samples of a disabled event", 0);
	for_each_stream(i, lab)
		lab__within(lab, "count", "events counted until it was disabled",
			    before[i] - uncounted[i], lab__read(lab, all[i].fd).count,
			    after[i] - uncounted[i]);
}

static void disable_and_enable(struct lab *lab)
{
	struct sampler *all = samplers__open(lab, lab__sampling(lab), ROOMY_RING);

	for (u64 round = 0; round < lab->rounds; round++) {
		disable_in_flow(all);
		switch_on_in_flow(all, "ENABLE", PERF_EVENT_IOC_ENABLE);
	}
	samplers__expect_intact(all);
	for_each_sampler(each, all) {
		u64 count = lab__read(lab, each->fd).count;

		/* Each disabling can fall between the counting of one event and its sample. */
		lab__within(lab, "balance", "events in the ring or in its LOST records",
			    count - MIN(count, lab->rounds), each->samples + each->lost, count);
	}
}
EXPERIMENT(disabling, "disable", disable_and_enable);
