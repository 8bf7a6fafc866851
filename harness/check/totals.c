// SPDX-License-Identifier: GPL-2.0-only
/* The law on totals, for recorders that only count, and for periods above 1. */
#include "check/checker.h"

static void count_births(void *state, const struct books *books, const struct sighting *sighting)
{
	*(u64 *)state += sighting->record->kind == RECORD_FORK && sighting->record->time;
}

/* There is a counter for each task on each CPU, and each may end short of a whole period. */
static u64 count_counters(const struct books *books, u64 births)
{
	const struct ledger *ledger = books->ledger;
	u64 tasks = ledger->streams;

	for (u32 i = 0; i < ledger->streams; i++)
		tasks += ledger->slots[i].generation;
	/* KVM starts helpers in a guest's process. The kernel swaps counters with such a child. */
	if (ledger->carrier == CARRIER_PORT || ledger->carrier == CARRIER_NESTED)
		tasks += births;
	/* A pinned stream has one, but the closing tour uses one on every CPU. */
	if (ledger->pinned && !books->history->moved)
		return tasks + books->history->cpus;
	return tasks * books->history->cpus;
}

static void finish(void *state, const struct books *books, struct result *result)
{
	const struct history *history = books->history;
	u64 period = MAX(books->source.period, 1), reported = books__reported_lost(books);
	u64 required = books__emitted(books, DEMAND_REQUIRED),
	    shown = books->recorded + books->unstamped_seen;
	u64 least, most = add_capped(required + books__emitted(books, DEMAND_EDGE),
				     history->unstamped);
	struct finding *finding;

	if (!books->whole || history->overwrite || (!books->source.totals_only && period == 1))
		return;
	least = (excess(required, count_counters(books, *(u64 *)state) * (period - 1)) + period -
		 1) /
		period;
	most = most == UNBOUNDED ? most : most / period;
	result->totals_only = true;
	result__note(result,
		     "checked on totals: at least %" PRIu64 " must be shown or reported lost",
		     least);
	if (add_capped(shown, reported) < least) {
		result->unexplained = least - shown - reported;
		finding = result__find(result, "silent-loss",
				       "events gone with no count: %" PRIu64 " (%" PRIu64
				       " expected, %" PRIu64 " shown, %" PRIu64 " reported lost)",
				       result->unexplained, least, shown, reported);
		facts__add(&finding->facts, "missing", "%" PRIu64, least - shown);
		facts__add(&finding->facts, "reported", "%" PRIu64, reported);
		facts__add_flag(&finding->facts, "lost-records-balance",
				least - shown <= add_capped(books->ring_lost, books->further_lost));
		facts__add_flag(&finding->facts, "kernel-counted-them",
				history->kernel_lost != UNBOUNDED &&
					least - shown <= history->kernel_lost);
	} else if (books->recorded > most) {
		result__find(result, "duplicate",
			     "%" PRIu64 " events are shown, but at most %" PRIu64 " happened",
			     books->recorded, most);
	} else if (reported >
		   add_capped(most - books->recorded, books__slack(books, books->has_totals))) {
		result__find(result, "phantom-loss",
			     "%" PRIu64 " reported lost and %" PRIu64 " shown, but at most %" PRIu64
			     " happened",
			     reported, books->recorded, most);
	}
}

static const struct checker totals = {
	.state_size = sizeof(u64),
	.feed = count_births,
	.finish = finish,
};
REGISTER(checker, totals);
