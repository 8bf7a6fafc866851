// SPDX-License-Identifier: GPL-2.0-only
/* Taking a ring away from its writers. */
#include "oracles/kernel/experiment.h"

static void unmap_in_flow(struct lab *lab)
{
	struct sampler *all = samplers__open(lab, lab__sampling(lab), ROOMY_RING);
	struct sampler *others = samplers__open(lab, lab__counter(lab), 0);

	for (u64 round = 0; round < lab->rounds; round++) {
		for_each_sampler(each, all)
			lab__ioctl(lab, others[each->stream].fd, SET_OUTPUT, each->fd);
		lab__flow(lab);
		for_each_sampler(each, all) {
			sampler__drain(each);
			sampler__unmap(each);
			sampler__map(each, ROOMY_RING << round % 2);
		}
		lab__park(lab);
		/* The unmapping has let go of those that wrote there too, or this is refused. */
		for_each_sampler(each, others) {
			sampler__map(each, 1);
			sampler__unmap(each);
		}
		samplers__settle(all);
		samplers__expect(all, "new-ring", "samples in the ring that was mapped anew",
				 QUIET_BURST);
	}
	samplers__expect_intact(all);
	for_each_sampler(each, all)
		lab__equal(lab, "count", "events counted", lab__read(lab, each->fd).count,
			   lab__emitted(lab, each->stream) - each->first);
}
EXPERIMENT(unmapping, "munmap", unmap_in_flow, .needs = "guest");

/* A mapping keeps its event alive, so the unmapping that follows a close frees both. */
static void close_in_flow(struct lab *lab)
{
	for (u64 round = 0; round < lab->rounds; round++) {
		struct sampler *all = samplers__open(lab, lab__sampling(lab), ROOMY_RING);

		lab__flow(lab);
		for_each_sampler(each, all)
			cleanup_close(&each->fd);
		lab__park(lab);
		samplers__settle(all);
		for_each_sampler(each, all)
			lab__equal(lab, "balance",
				   "events in the ring of a closed event, or in its LOST records",
				   each->samples + each->lost,
				   lab__emitted(lab, each->stream) - each->first);
		samplers__expect_intact(all);
		lab__flow(lab);
		for_each_sampler(each, all)
			sampler__unmap(each);
		lab__park(lab);
	}
}
EXPERIMENT(closing, "close", close_in_flow, .needs = "guest");
