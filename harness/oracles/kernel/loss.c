// SPDX-License-Identifier: GPL-2.0-only
/* What the kernel says of the records that it did not write. */
#include "oracles/kernel/experiment.h"

/* The first round loses more than 16 bits can count. */
#define LONG_STALL 70000u

static void overflow(struct lab *lab)
{
	struct sampler *all = samplers__open(lab, lab__sampling(lab), 1);

	samplers__take_first(all);
	for (u64 round = 0; round < lab->rounds; round++) {
		u64 fit = (all->bytes - 1) / all->sample_bytes, beyond = round ? round : LONG_STALL;

		lab__burst(lab, fit + beyond);
		for_each_sampler(each, all) {
			u64 end = lab__emitted(lab, each->stream);

			if (machine__counts_loss())
				lab__equal(lab, "lost-read",
					   "events that read() gives as lost, before a record does",
					   lab__read(lab, each->fd).lost, each->lost + beyond);
			sampler__drain(each);
			lab__equal(lab, "room", "samples that an empty ring took",
				   sampler__seen(each, end - beyond - fit, end), fit);
		}
		samplers__balance(all);
	}
}
EXPERIMENT(overflowing, "lost", overflow);
