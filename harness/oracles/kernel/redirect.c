// SPDX-License-Identifier: GPL-2.0-only
/* SET_OUTPUT moves an event from one ring to another while stamps flow. */
#include "oracles/kernel/experiment.h"

/* Rings of disabled events, which hold only what the others are made to write there. */
static struct sampler *open_rings(struct sampler *writers)
{
	struct perf_event_attr attr = writers->attr;
	struct sampler *rings;

	attr.disabled = 1;
	rings = samplers__open(writers->lab, attr, ROOMY_RING);
	for_each_sampler(each, writers)
		rings[each->stream].id = each->id;
	return rings;
}

static void redirect(struct sampler *writers, struct sampler *rings)
{
	for_each_sampler(each, writers)
		lab__ioctl(each->lab, each->fd, SET_OUTPUT, rings[each->stream].fd);
}

static void set_output(struct lab *lab)
{
	struct sampler *writers = samplers__open(lab, lab__sampling(lab), 0);
	struct sampler *rings[] = { open_rings(writers), open_rings(writers) };

	redirect(writers, rings[0]);
	for (u64 round = 1; round <= lab->rounds; round++) {
		lab__flow(lab);
		redirect(writers, rings[round % 2]);
		lab__park(lab);
		samplers__settle(rings[round % 2]);
		samplers__expect(rings[round % 2], "new-ring", "samples in the new ring",
				 QUIET_BURST);
		samplers__expect(rings[!(round % 2)], "old-ring", "samples in the old ring", 0);
	}
	for (size_t i = 0; i < ARRAY_SIZE(rings); i++) {
		redirect(writers, rings[i]);
		samplers__settle(rings[i]);
		samplers__expect_intact(rings[i]);
	}
	for_each_stream(i, lab)
		lab__equal(lab, "balance", "events in the two rings or in their LOST records",
			   rings[0][i].samples + rings[0][i].lost + rings[1][i].samples +
				   rings[1][i].lost,
			   lab__emitted(lab, i) - writers[i].first);
}
EXPERIMENT(redirecting, "set-output", set_output);
