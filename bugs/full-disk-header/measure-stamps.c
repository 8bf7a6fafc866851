// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/stamps/accounting.h"

FACT(EVENT_DESCRIBED, "event-described", FLAG, "each file has the format of the stamped event");
FACT(SAMPLES_FALL_SHORT, "samples-fall-short", FLAG,
     "samples and reported loss are fewer than the events");

/* Without its formats a file has no stamps, but its samples can still be counted. */
static void describe(const struct judge *judge)
{
	const struct accounting *accounting = stamps__accounting(judge);
	const struct evidence *evidence = judge->evidence;
	bool is_described = true;
	u64 counted = 0;

	if (!accounting || !judge->summaries || !judge->summaries->is_perf_data)
		return;
	for (size_t i = 0; i < evidence->source.len; i++) {
		const struct summary *held = &judge->summaries[i];

		if (evidence->source.at[i].superseded || !evidence->source.at[i].path)
			continue;
		is_described &= held->has_stamped_event;
		counted =
			add_capped(counted + held->records[PERF_RECORD_SAMPLE], held->loss_reports);
	}
	facts__flag(&judge->result->facts, FACT_EVENT_DESCRIBED, is_described);
	facts__flag(&judge->result->facts, FACT_SAMPLES_FALL_SHORT,
		    !evidence->terms.period && counted < accounting__always_required(accounting));
}
BUG_MEASURE(describe);
