// SPDX-License-Identifier: GPL-2.0-only
/* The sums of the output as a whole, as facts: they hold even where a file is unreadable. */
#include "oracles/stamps/checker.h"

FACT(RECORDED, "recorded", NUMBER, "intact stamps, each counted once");

/* The most that one file of a series stands for, recorded or counted as lost in it. */
static u64 file_events(const struct accounting *accounting, u64 ring_events, u64 sample_size)
{
	const struct evidence *evidence = accounting->evidence;
	u64 phase = 0, largest = 0;

	for (size_t i = 0; i < evidence->window.len; i++) {
		/* Closing stamps go with the phase before them. */
		if (accounting__span(accounting, i, 0)->demand != DEMAND_CLOSING)
			phase = 0;
		phase += accounting__window_events(accounting, i);
		largest = MAX(largest, phase);
	}
	/* The size that it is switched at, and the pass over the rings that reaches it. Compressed,
	 * there is no telling. */
	if (evidence->terms.file_bytes)
		return evidence->terms.file_bytes / sample_size +
		       MIN(ring_events * evidence->terms.rings, largest) +
		       (accounting->has_totals ? 0 : largest);
	if (evidence->terms.unpaced)
		return ledger__total(evidence->ledger);
	/* On a signal, which comes after each phase. The kernel announces loss with the next
	 * record, so without totals a file can hold the only word of what the phase before it lost.
	 */
	if (!accounting->has_totals && (evidence->terms.must_overflow || largest > ring_events))
		return 2 * largest;
	return largest;
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	const struct summary *summaries = accounting->judge->summaries;
	u64 size = accounting__sample_bytes(accounting), writers = 0;
	u64 ring_events = (evidence->terms.ring_bytes ?: USUAL_RING_BYTES) / size;
	u64 reported = excess(accounting__reported_lost(accounting), accounting->earlier.reported);
	u64 unaccounted =
		excess(accounting__always_required(accounting) / MAX(accounting->source.period, 1),
		       add_capped(accounting->recorded, reported));
	struct facts *facts = &result->facts;

	if (!summaries)
		return;
	for (size_t i = 0; i < evidence->source.len; i++) {
		if (!evidence->source.at[i].superseded && evidence->source.at[i].path)
			writers += summaries[i].directory ? evidence->terms.rings : 1;
	}
	facts__number(facts, FACT_RING_EVENTS, ring_events);
	facts__number(facts, FACT_RECORDED, accounting->recorded);
	facts__number(facts, FACT_UNACCOUNTED, unaccounted);
	/* One event of each writer can straddle any limit in bytes. */
	facts__number(facts, FACT_UNACCOUNTED_BYTES, excess(unaccounted, writers) * size);
	facts__number(facts, FACT_WRITERS, writers);
	if (summaries->is_perf_data)
		facts__number(facts, FACT_FILE_EVENTS, file_events(accounting, ring_events, size));
}

static const struct checker sums = { .finish = finish };
REGISTER(checker, sums);
