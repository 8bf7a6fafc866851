// SPDX-License-Identifier: GPL-2.0-only
/* When an event overflows: PERIOD sets how often, and REFRESH how many more times. */
#include "oracles/kernel/experiment.h"

#define REFRESHES 40u

static void change_period(struct lab *lab)
{
	/* Each divides a quiet burst, which thus has the same samples wherever it begins. */
	static const u64 periods[] = { 5, 50, 2, 25, 20, 4 };
	struct perf_event_attr attr = lab__sampling(lab);
	struct sampler *all;

	attr.sample_period = 10;
	all = samplers__open(lab, attr, ROOMY_RING);
	for (u64 round = 0; round < lab->rounds; round++) {
		u64 period = periods[round % ARRAY_SIZE(periods)];

		lab__flow(lab);
		for_each_sampler(each, all)
			lab__ioctl(lab, each->fd, PERIOD, &period);
		lab__park(lab);
		/* The old period may still run its course. */
		lab__burst(lab, QUIET_BURST);
		samplers__settle(all);
		samplers__expect(all, "period", "samples of a burst, at the new period",
				 QUIET_BURST / period);
	}
	samplers__expect_intact(all);
	for_each_sampler(each, all)
		lab__equal(lab, "count", "events counted", lab__read(lab, each->fd).count,
			   lab__emitted(lab, each->stream) - each->first);
}
EXPERIMENT(changing_period, "period", change_period);

/* At a period of 1 the kernel keeps no count of what is left of it, so leaving it is a case apart.
 */
static void leave_period_one(struct lab *lab)
{
	u64 period = 10;

	for (u64 round = 0; round < lab->rounds; round++) {
		struct sampler *all = samplers__open(lab, lab__sampling(lab), ROOMY_RING);

		samplers__expect(all, "period", "samples of a burst, at a period of 1",
				 QUIET_BURST);
		lab__flow(lab);
		for_each_sampler(each, all) {
			sampler__drain(each);
			lab__ioctl(lab, each->fd, PERIOD, &period);
		}
		lab__park(lab);
		samplers__settle(all);
		samplers__expect_no_repeat(all);
		for_each_sampler(each, all) {
			sampler__unmap(each);
			cleanup_close(&each->fd);
		}
	}
}
EXPERIMENT(leaving_one, "period-from-one", leave_period_one);

static void refresh(struct sampler *all)
{
	for_each_sampler(each, all)
		lab__ioctl(each->lab, each->fd, REFRESH, REFRESHES);
}

/*
 * The last overflow only asks for the event to be disabled, which is done at the latest when its
 * task leaves the CPU. So of a stream that runs on, there can be more samples.
 */
static void expect_end(struct sampler *all, const char *name, bool ran_on)
{
	struct lab *lab = all->lab;

	lab__await_sleep(lab);
	for_each_sampler(each, all) {
		sampler__drain(each);
		lab__within(lab, name, "samples after a REFRESH", REFRESHES, each->samples,
			    ran_on ? UNBOUNDED : REFRESHES);
		each->samples = 0;
	}
	samplers__expect(all, "past-limit", "samples after the last that REFRESH allowed", 0);
}

static void use_up_refreshes(struct lab *lab)
{
	struct perf_event_attr attr = lab__sampling(lab);
	struct sampler *all;

	attr.disabled = 1;
	all = samplers__open(lab, attr, ROOMY_RING);
	for (u64 round = 0; round < lab->rounds; round++) {
		lab__flow(lab);
		refresh(all);
		lab__park(lab);
		expect_end(all, round ? "later-refresh" : "first-refresh", true);
		refresh(all);
		lab__burst(lab, REFRESHES - 1);
		lab__await_sleep(lab);
		lab__burst(lab, 1);
		expect_end(all, "later-refresh", false);
	}
	samplers__expect_intact(all);
}
EXPERIMENT(refreshing, "refresh", use_up_refreshes);
