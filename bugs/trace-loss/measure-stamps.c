// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/stamps/accounting.h"

FACT(MISSING_WHILE_READING, "missing-while-reading", NUMBER,
     "missing, less what came in a stall to a ring that still worked");
FACT(EVERY_PHASE_SHOWN, "every-phase-shown", FLAG, "each has a recorded stamp");
FACT(BURST_EVENTS, "burst-events", NUMBER, "the most that a phase had");

struct stalls {
	u64 missing;
	bool has_gap;
};

/* Whether a reader may have met a writer before that window. */
static bool may_have_raced(const struct evidence *evidence, size_t window)
{
	/* These have events that no window covers. */
	bool raced = !evidence->terms.rings_per_thread || evidence->earlier.epochs;

	for (size_t i = 0; i < window; i++)
		raced |= !evidence->window.at[i].stalled;
	return raced;
}

/* A race can put a ring out of work. Its stream then shows nothing of a stall, or nothing after. */
static bool ring_worked(const struct accounting *accounting, size_t window, u32 stream, u64 from,
			u64 to)
{
	u64 end = accounting->accounts[stream].end;

	return !may_have_raced(accounting->evidence, window) ||
	       (accounting__next(accounting, stream, from, to, true) < to &&
		accounting__next(accounting, stream, to, end, true) < end);
}

static void survey_stall(struct stalls *stalls, const struct accounting *accounting, size_t window,
			 u32 stream, u64 from, u64 to)
{
	const struct span *span = accounting__span(accounting, window, stream);
	u64 until = accounting__seen_until(accounting, stream, from, to);

	if (ring_worked(accounting, window, stream, from, to))
		stalls->missing += accounting__count_missing(accounting, stream, from, to);
	/* A ring that nobody reads takes every event until it is full, and then no more. */
	if (span->tid && (span->cpu >= 0 || accounting->evidence->terms.rings_per_thread))
		stalls->has_gap |= accounting__count_missing(accounting, stream, from, until) > 0;
}

/* The events that were owed, and came while the recorder could read. */
static u64 owed_while_reading(const struct accounting *accounting)
{
	u64 events = 0;

	for (size_t i = 0; i < accounting->evidence->window.len; i++) {
		if (!accounting->evidence->window.at[i].stalled &&
		    accounting__span(accounting, i, 0)->demand != DEMAND_CLOSING)
			events += accounting__window_events(accounting, i);
	}
	return events;
}

/* The most events that a phase had. */
static u64 burst_events(const struct accounting *accounting)
{
	u64 largest = 0;

	for (size_t i = 0; i < accounting->evidence->window.len; i++) {
		if (accounting__span(accounting, i, 0)->demand != DEMAND_CLOSING)
			largest = MAX(largest, accounting__window_events(accounting, i));
	}
	return largest;
}

static void describe_stamps(const struct accounting *accounting, struct facts *facts)
{
	struct stalls stalls = {};
	bool every = true;

	for (size_t i = 0; i < accounting->evidence->window.len; i++) {
		bool is_owed = false;

		for (u32 stream = 0; stream < accounting->ledger->streams; stream++) {
			const struct span *span = accounting__span(accounting, i, stream);
			u64 from = accounting__span_start(accounting, i, stream);

			is_owed |= span->demand == DEMAND_REQUIRED && from < span->end;
			if (accounting->evidence->window.at[i].stalled &&
			    accounting__demand(accounting, span) == DEMAND_REQUIRED)
				survey_stall(&stalls, accounting, i, stream, from, span->end);
		}
		every &= !is_owed || accounting__shows_window(accounting, i);
	}
	facts__number(facts, FACT_MISSING_WHILE_READING, accounting->owed - stalls.missing);
	facts__flag(facts, FACT_IN_STALL, stalls.has_gap);
	facts__flag(facts, FACT_EVERY_PHASE_SHOWN, every);
}

static void describe(const struct judge *judge)
{
	const struct accounting *accounting = stamps__accounting(judge);

	vec_for_each(finding, &judge->result->findings) {
		struct facts *facts = &finding->facts;

		if (!accounting || !stamps__found_loss(finding))
			continue;
		facts__number(facts, FACT_BURST_EVENTS, burst_events(accounting));
		if (accounting->has_absence)
			describe_stamps(accounting, facts);
		else
			facts__number(facts, FACT_MISSING_WHILE_READING,
				      MIN(facts__get_number(facts, FACT_MISSING),
					  owed_while_reading(accounting)));
	}
}
BUG_MEASURE(describe);
