// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/stamps/accounting.h"

FACT(ONLY_ON_REPLUGGED_CPU, "only-on-replugged-cpu", FLAG,
     "all that is unexplained is of a CPU that had been offline");

static u64 count_missing(const struct accounting *accounting)
{
	const struct evidence *evidence = accounting->evidence;
	u64 missing = 0;

	for (size_t i = evidence->course.replugged_window; i < evidence->window.len; i++) {
		for (u32 stream = 0; stream < accounting->ledger->streams; stream++) {
			const struct span *span = accounting__span(accounting, i, stream);

			if (span->cpu == evidence->course.replugged_cpu &&
			    accounting__demand(accounting, span) == DEMAND_REQUIRED)
				missing += accounting__count_missing(
					accounting, stream,
					accounting__span_start(accounting, i, stream), span->end);
		}
	}
	return missing;
}

static void describe(const struct judge *judge)
{
	const struct accounting *accounting = stamps__accounting(judge);
	u64 missing;

	if (!accounting || !accounting->has_absence || !judge->evidence->course.replugged_cpu)
		return;
	missing = count_missing(accounting);
	vec_for_each(finding, &judge->result->findings) {
		if (stamps__found_loss(finding))
			facts__flag(&finding->facts, FACT_ONLY_ON_REPLUGGED_CPU,
				    missing && excess(accounting->owed, missing) <=
						       accounting__reported_lost(accounting));
	}
}
BUG_MEASURE(describe);
