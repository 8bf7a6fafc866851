// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/stamps/accounting.h"

FACT(LAST_RUN_EVENTS, "last-run-events", NUMBER, "of the last of perf stat's runs");
FACT(SHOWS_LAST_RUN, "shows-last-run", FLAG, "it shows those, in place of the mean");

/* Each window is a run, and the last run has all the windows that are left. */
static void describe_last_run(const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	size_t windows = evidence->window.len, first = MIN(evidence->terms.runs - 1, windows);
	u64 events = 0, shown = accounting->recorded / evidence->terms.runs;

	for (u32 i = 0; i < accounting->ledger->streams; i++)
		events += accounting__span_start(accounting, windows, i) -
			  accounting__span_start(accounting, first, i);
	facts__number(&result->facts, FACT_LAST_RUN_EVENTS, events);
	facts__flag(&result->facts, FACT_SHOWS_LAST_RUN,
		    shown >= events && shown - events <= evidence->witness.unstamped);
}

static void describe(const struct judge *judge)
{
	const struct accounting *accounting = stamps__accounting(judge);

	if (accounting && accounting->whole && judge->evidence->terms.runs && judge->summaries &&
	    judge->summaries->counts.lines)
		describe_last_run(accounting, judge->result);
}
BUG_MEASURE(describe);
