// SPDX-License-Identifier: GPL-2.0-only
/* The law, event by event: silent-loss, phantom-loss and needless-loss. */
#include "check/checker.h"

#define RANGES_NAMED 6

struct absence {
	u64 owed;      /* missing, and so to be reported */
	u64 excused;   /* missing on an edge: may or may not be reported */
	u64 overtaken; /* missing, with a later stamp in the same ring */
	u64 replugged; /* missing on a CPU that had been offline */
	struct range {
		u32 stream;
		u64 from, to;
	} named[RANGES_NAMED];
	unsigned int ranges;
	bool more_ranges;
};

/* A range that continues the last, across a window's end, is one with it. */
static void name_range(struct absence *absence, u32 stream, u64 from, u64 to)
{
	struct range *last = absence->ranges ? &absence->named[absence->ranges - 1] : NULL;

	if (last && last->stream == stream && last->to == from)
		last->to = to;
	else if (absence->ranges < RANGES_NAMED)
		absence->named[absence->ranges++] = (struct range){ stream, from, to };
	else
		absence->more_ranges = true;
}

static char *list_ranges(const struct absence *absence)
{
	char *text = NULL;

	for (unsigned int i = 0; i < absence->ranges; i++) {
		const struct range *range = &absence->named[i];

		text__append(&text, "%sstream %u #%" PRIu64, i ? ", " : "", range->stream,
			     range->from);
		if (range->to - range->from > 1)
			text__append(&text, "-%" PRIu64, range->to - 1);
	}
	text__append(&text, "%s", absence->more_ranges ? ", and more" : "");
	return text;
}

static void add_owed(struct absence *absence, const struct books *books, u32 stream, u64 from,
		     u64 to)
{
	absence->owed += books__count_missing(books, stream, from, to);
	while (!absence->more_ranges && (from = books__next(books, stream, from, to, false)) < to) {
		u64 end = books__next(books, stream, from, to, true);

		name_range(absence, stream, from, end);
		from = end;
	}
}

static void survey_stream(struct absence *absence, const struct books *books, u32 stream)
{
	const struct history *history = books->history;
	u64 last_in_ring = 0;

	for (size_t i = 0; !history->moved && i < history->windows.len; i++) {
		const struct span *span = &history->windows.at[i].spans[stream];
		u64 from = books__span_start(books, i, stream);
		u64 until = books__seen_until(books, stream, from, span->end);

		if (span->cpu >= 0 && until > from)
			last_in_ring = until;
	}
	for (size_t i = 0; i < history->windows.len; i++) {
		const struct span *span = &history->windows.at[i].spans[stream];
		u64 from = books__span_start(books, i, stream), to = span->end;
		enum demand demand = books__demand(books, span);

		if (demand == DEMAND_EDGE) {
			/* Between two stamps that one ring recorded, it was recording. */
			absence->excused += books__count_missing(books, stream, from, to);
			if (span->cpu < 0 || !span->tid || span->demand == DEMAND_CLOSING)
				continue;
			from = books__next(books, stream, from, to, true);
			to = books__seen_until(books, stream, from, to);
			absence->excused -= books__count_missing(books, stream, from, to);
		}
		if (demand == DEMAND_FORBIDDEN)
			continue;
		add_owed(absence, books, stream, from, to);
		if (span->cpu > 0 && span->cpu == history->replugged.cpu &&
		    i >= history->replugged.window)
			absence->replugged += books__count_missing(books, stream, from, to);
		if (span->cpu >= 0)
			absence->overtaken +=
				books__count_missing(books, stream, from, MIN(to, last_in_ring));
	}
}

/* The most that a sound recorder could report. */
static u64 ceiling(const struct absence *absence, const struct books *books, bool by_totals)
{
	return add_capped(absence->owed + absence->excused, books__slack(books, by_totals));
}

/* Whether all that is missing comes after the last stamp that its ring recorded. */
static bool only_the_end(const struct absence *absence, const struct books *books)
{
	return books->ledger->pinned && absence->overtaken <= books->ring_lost;
}

static void describe(struct finding *finding, const struct absence *absence,
		     const struct books *books)
{
	u64 by_records = add_capped(books->ring_lost, books->further_lost);

	facts__add(&finding->facts, "missing", "%" PRIu64, absence->owed);
	facts__add(&finding->facts, "reported", "%" PRIu64, books__reported_lost(books));
	facts__add_flag(&finding->facts, "lost-records-balance",
			absence->owed <= by_records &&
				by_records <= ceiling(absence, books, false));
	facts__add_flag(&finding->facts, "only-the-end", only_the_end(absence, books));
	facts__add_flag(&finding->facts, "only-on-replugged-cpu",
			absence->replugged &&
				absence->owed - absence->replugged <= books__reported_lost(books));
	facts__add_flag(&finding->facts, "compressed", books->source.compressed);
}

/* A ring announces its loss before its next record, so LOST records and totals bound each other. */
static void check_lost_records(const struct absence *absence, const struct books *books,
			       struct result *result)
{
	u64 all_totals = add_capped(books->total_lost, books->total_lost_by_others);
	struct finding *finding = NULL;

	if (absence->overtaken > add_capped(books->ring_lost, books->further_lost))
		finding = result__find(
			result, "silent-loss",
			"the totals at exit balance, but LOST records announce only %" PRIu64
			" of the %" PRIu64 " events that are missing in mid-stream",
			books->ring_lost, absence->overtaken);
	else if (books->ring_lost > all_totals)
		finding = result__find(result, "phantom-loss",
				       "LOST records announce %" PRIu64
				       " drops, but the totals at exit come to %" PRIu64,
				       books->ring_lost, all_totals);
	if (finding)
		describe(finding, absence, books);
}

static void check_balance(const struct absence *absence, const struct books *books,
			  struct result *result)
{
	u64 reported = books__reported_lost(books), slack = books__slack(books, books->has_totals);
	/* Their loss is part of an exact total, and must not stand in for a stamp's. */
	u64 unstamped = excess(books->history->unstamped_least, books->unstamped_seen);

	if (absence->owed > reported) {
		char *where __free = list_ranges(absence);

		result->unexplained = absence->owed - reported;
		describe(result__find(result, "silent-loss",
				      "events gone with no count: %" PRIu64 " (%" PRIu64
				      " missing, %" PRIu64 " reported lost). Missing: %s",
				      result->unexplained, absence->owed, reported, where),
			 absence, books);
	} else if (books->has_totals && reported < absence->owed + unstamped) {
		result->unexplained = absence->owed + unstamped - reported;
		describe(result__find(result, "silent-loss",
				      "events gone with no count: %" PRIu64 " (%" PRIu64
				      " stamps and at least %" PRIu64
				      " unstamped events missing, %" PRIu64 " reported lost)",
				      result->unexplained, absence->owed, unstamped, reported),
			 absence, books);
	} else if (reported > ceiling(absence, books, books->has_totals)) {
		describe(result__find(result, "phantom-loss",
				      "%" PRIu64 " reported lost, but %" PRIu64
				      " are missing, and at most %" PRIu64
				      " other records can have been dropped",
				      reported, absence->owed + absence->excused, slack),
			 absence, books);
	} else if (books->has_totals) {
		check_lost_records(absence, books, result);
	}
	if (reported > absence->owed && slack == UNBOUNDED)
		result__note(
			result,
			"%" PRIu64
			" more reported lost than stamps are missing; the rings held other records in unknown number, so phantom loss was not checked",
			reported - absence->owed);
	else if (reported > absence->owed && reported <= ceiling(absence, books, books->has_totals))
		result__note(
			result,
			"%" PRIu64
			" more reported lost than stamps are missing, within the bound of %" PRIu64
			" unstamped, side-band and edge records",
			reported - absence->owed, slack + absence->excused);
}

static void finish(void *state, const struct books *books, struct result *result)
{
	struct absence absence = { .owed = books->history->earlier.missing };

	if (!books->whole || books->history->overwrite)
		return;
	if (books->history->fits && books__reported_lost(books))
		result__find(
			result, "needless-loss",
			"%" PRIu64
			" events were lost, although each burst fits in a ring and the recorder had caught up before it",
			books__reported_lost(books));
	if (books->source.totals_only || books->source.period > 1)
		return;
	for (u32 i = 0; i < books->ledger->streams; i++)
		survey_stream(&absence, books, i);
	check_balance(&absence, books, result);
	if (absence.excused)
		result__note(result,
			     "%" PRIu64
			     " events on the edge of the recording are absent, as they may be",
			     absence.excused);
}

static const struct checker loss = { .finish = finish };
REGISTER(checker, loss);
