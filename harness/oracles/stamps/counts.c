// SPDX-License-Identifier: GPL-2.0-only
/* How a counter divides its total: among threads, and among intervals. */
#include "oracles/stamps/checker.h"

struct shares {
	u64 of_stream[LEDGER_MAX_STREAMS];
	bool any_thread;
};

static void feed(void *state, const struct accounting *accounting, const struct entered *entered)
{
	const struct record *record = entered->record;
	struct shares *shares = state;

	if (record->kind != RECORD_COUNT || !record->tid)
		return;
	shares->any_thread = true;
	for (u32 i = 0; i < accounting->ledger->streams; i++) {
		if (accounting->ledger->slots[i].tid == record->tid)
			shares->of_stream[i] = add_capped(shares->of_stream[i], record->count);
	}
}

/* Only what the stream's last thread emitted itself: an heir of a counter adds to its parent's. */
static u64 owed_to_thread(const struct accounting *accounting, u32 stream)
{
	const struct ledger_slot *slot = &accounting->ledger->slots[stream];
	u64 owed = 0;

	for (size_t window = 0; window < accounting->evidence->window.len; window++) {
		const struct span *span = accounting__span(accounting, window, stream);

		if (span->tid != accounting__span(accounting, 0, stream)->tid)
			return 0;
		if (span->tid == slot->tid &&
		    accounting__demand(accounting, span) == DEMAND_REQUIRED)
			owed += span->end - accounting__span_start(accounting, window, stream);
	}
	return owed;
}

static void name_wrong(struct finding *finding, const char *wrong)
{
	if (!finding)
		return;
	facts__text(&finding->facts, FACT_READER, "recorder");
	facts__text(&finding->facts, FACT_WRONG, wrong);
}

/* totals.c bounds their sum from above, and reports a sum that is too low. */
static void check_threads(const struct shares *shares, const struct accounting *accounting,
			  struct result *result)
{
	struct violations wrong = {};

	if (accounting->recorded < accounting__emitted(accounting, DEMAND_REQUIRED))
		return;
	for (u32 i = 0; i < accounting->ledger->streams; i++) {
		if (shares->of_stream[i] < owed_to_thread(accounting, i))
			violations__add_at(&wrong, accounting, NULL,
					   "task %u emitted %lu, and is shown with %lu",
					   accounting->ledger->slots[i].tid,
					   owed_to_thread(accounting, i), shares->of_stream[i]);
	}
	name_wrong(violations__report(&wrong, result, KIND_WRONG_TOTAL,
				      "threads whose events are shown under others"),
		   "threads");
}

static void check_intervals(const struct counts_shown *shown, const struct accounting *accounting,
			    struct result *result)
{
	if (shown->steps_back)
		name_wrong(result__find(result, KIND_WRONG_TOTAL,
					"intervals that are older than the one before: %lu",
					shown->steps_back),
			   "intervals");
	if (shown->has_sum && shown->sum != accounting->recorded)
		name_wrong(result__find(result, KIND_WRONG_TOTAL,
					"the intervals add up to %lu, and their summary shows %lu",
					accounting->recorded, shown->sum),
			   "sum");
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct summary *summary = accounting->judge->summaries;
	const struct shares *shares = state;

	if (!accounting->whole || !summary || !summary->counts.lines)
		return;
	if (shares->any_thread && strstr(accounting->evidence->subject.uses ?: "", "per-thread"))
		check_threads(shares, accounting, result);
	check_intervals(&summary->counts, accounting, result);
}

static const struct checker counts = { sizeof(struct shares), feed, .finish = finish };
REGISTER(checker, counts);
