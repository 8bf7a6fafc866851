// SPDX-License-Identifier: GPL-2.0-only
/* Loss by totals, for recorders that only count, and for periods above 1. */
#include "oracles/stamps/checker.h"

FACT(PERIOD, "period", NUMBER, "of sampling, where only totals are checked");
FACT(COUNTERS, "counters", NUMBER, "that the kernel kept: one for each task on each CPU");

static void count_births(void *state, const struct accounting *accounting,
			 const struct entered *entered)
{
	*(u64 *)state += entered->record->kind == RECORD_FORK && entered->record->time;
}

/* There is a counter for each task on each CPU, and each may end short of a whole period. */
static u64 count_counters(const struct accounting *accounting, u64 births)
{
	const struct ledger *ledger = accounting->ledger;
	u64 tasks = ledger->streams;

	for (u32 i = 0; i < ledger->streams; i++)
		tasks += ledger->slots[i].generation;
	/* KVM starts helpers in a guest's process. The kernel swaps counters with such a child. */
	if (accounting->evidence->carrier->in_guest)
		tasks += births;
	/* A pinned stream has one, but the closing tour uses one on every CPU. */
	if (ledger->pinned && !accounting->evidence->course.moved)
		return tasks + accounting->evidence->course.cpus;
	return tasks * accounting->evidence->course.cpus;
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	u64 period = MAX(accounting->source.period, 1),
	    reported = accounting__reported_lost(accounting);
	u64 required = accounting__emitted(accounting, DEMAND_REQUIRED),
	    shown = accounting->recorded + accounting->unstamped_seen;
	u64 least, most = add_capped(required + accounting__emitted(accounting, DEMAND_EDGE),
				     evidence->witness.unstamped);
	struct finding *finding;

	if (!accounting->whole || evidence->terms.overwrite ||
	    (!accounting->source.totals_only && period == 1))
		return;
	least = (excess(required, count_counters(accounting, *(u64 *)state) * (period - 1)) +
		 period - 1) /
		period;
	most = most == UNBOUNDED ? most : most / period;
	/* A mean is shown as a whole number, which may be the one below or the one above. */
	least = excess(least, evidence->terms.runs);
	most = add_capped(most, evidence->terms.runs);
	result->totals_only = true;
	facts__flag(&result->facts, FACT_COUNTS_ONLY,
		    accounting->source.totals_only && accounting->source.lost_totals);
	facts__number(&result->facts, FACT_PERIOD, period);
	facts__number(&result->facts, FACT_COUNTERS, count_counters(accounting, *(u64 *)state));
	result__note(result, "checked on totals: at least %lu must be shown or reported lost",
		     least);
	if (add_capped(shown, reported) < least) {
		if (accounting__end_is_uncounted(accounting, result))
			return;
		result->unexplained = least - shown - reported;
		finding = result__find(
			result, KIND_SILENT_LOSS,
			"events gone with no count: %lu (%lu expected, %lu shown, %lu reported lost)",
			result->unexplained, least, shown, reported);
		facts__number(&finding->facts, FACT_MISSING, least - shown);
		facts__number(&finding->facts, FACT_REPORTED, reported);
		facts__number(&finding->facts, FACT_UNEXPLAINED, result->unexplained);
	} else if (accounting->recorded > most) {
		finding = result__find(result, KIND_DUPLICATE,
				       "%lu events are shown, but at most %lu happened",
				       accounting->recorded, most);
		facts__number(&finding->facts, FACT_EXCESS,
			      add_capped(accounting->recorded - most, reported));
	} else if (reported > add_capped(most - accounting->recorded,
					 accounting__slack(accounting, accounting->has_totals))) {
		finding = result__find(result, KIND_PHANTOM_LOSS,
				       "%lu reported lost and %lu shown, but at most %lu happened",
				       reported, accounting->recorded, most);
		facts__number(&finding->facts, FACT_EXCESS,
			      reported - (most - accounting->recorded) -
				      accounting__slack(accounting, accounting->has_totals));
	}
}

static const struct checker totals = {
	.state_size = sizeof(u64),
	.feed = count_births,
	.finish = finish,
};
REGISTER(checker, totals);
