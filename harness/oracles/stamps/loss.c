// SPDX-License-Identifier: GPL-2.0-only
/* The law, event by event: silent-loss, phantom-loss and needless-loss. */
#include "oracles/stamps/checker.h"
#include "oracles/tap/oracle.h"
#include "verdict/ending.h"

#define RANGES_NAMED 6

struct absence {
	u64 owed;      /* missing, and so to be reported */
	u64 excused;   /* missing on an edge: may or may not be reported */
	u64 overtaken; /* missing, with a later stamp in the same ring */
	u64 replugged; /* missing on a CPU that had been offline */
	u64 in_stall;  /* missing of what a stream emitted while nothing was read */
	bool gap_in_stall;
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

static void add_owed(struct absence *absence, const struct accounting *accounting, u32 stream,
		     u64 from, u64 to)
{
	absence->owed += accounting__count_missing(accounting, stream, from, to);
	while (!absence->more_ranges &&
	       (from = accounting__next(accounting, stream, from, to, false)) < to) {
		u64 end = accounting__next(accounting, stream, from, to, true);

		name_range(absence, stream, from, end);
		from = end;
	}
}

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

static void survey_stall(struct absence *absence, const struct accounting *accounting,
			 size_t window, u32 stream, u64 from, u64 to)
{
	const struct span *span = accounting__span(accounting, window, stream);
	u64 until = accounting__seen_until(accounting, stream, from, to);

	if (ring_worked(accounting, window, stream, from, to))
		absence->in_stall += accounting__count_missing(accounting, stream, from, to);
	/* A ring that nobody reads takes every event until it is full, and then no more. */
	if (span->tid && (span->cpu >= 0 || accounting->evidence->terms.rings_per_thread))
		absence->gap_in_stall |=
			accounting__count_missing(accounting, stream, from, until) > 0;
}

static void survey_stream(struct absence *absence, const struct accounting *accounting, u32 stream)
{
	const struct evidence *evidence = accounting->evidence;
	u64 last_in_ring = 0;

	for (size_t i = 0; !evidence->course.moved && i < evidence->window.len; i++) {
		const struct span *span = accounting__span(accounting, i, stream);
		u64 from = accounting__span_start(accounting, i, stream);
		u64 until = accounting__seen_until(accounting, stream, from, span->end);

		if (span->cpu >= 0 && until > from)
			last_in_ring = until;
	}
	for (size_t i = 0; i < evidence->window.len; i++) {
		const struct span *span = accounting__span(accounting, i, stream);
		u64 from = accounting__span_start(accounting, i, stream), to = span->end;
		enum demand demand = accounting__demand(accounting, span);

		if (demand == DEMAND_EDGE) {
			/* Between two stamps that one ring recorded, it was recording. */
			absence->excused += accounting__count_missing(accounting, stream, from, to);
			if (span->cpu < 0 || !span->tid || span->demand == DEMAND_CLOSING)
				continue;
			from = accounting__next(accounting, stream, from, to, true);
			to = accounting__seen_until(accounting, stream, from, to);
			absence->excused -= accounting__count_missing(accounting, stream, from, to);
		}
		if (demand == DEMAND_FORBIDDEN)
			continue;
		add_owed(absence, accounting, stream, from, to);
		if (evidence->window.at[i].stalled)
			survey_stall(absence, accounting, i, stream, from, to);
		if (span->cpu > 0 && span->cpu == evidence->course.replugged_cpu &&
		    i >= evidence->course.replugged_window)
			absence->replugged +=
				accounting__count_missing(accounting, stream, from, to);
		if (span->cpu >= 0)
			absence->overtaken += accounting__count_missing(accounting, stream, from,
									MIN(to, last_in_ring));
	}
}

/* The most that a sound recorder could report. */
static u64 ceiling(const struct absence *absence, const struct accounting *accounting,
		   bool by_totals)
{
	return add_capped(absence->owed + absence->excused,
			  accounting__slack(accounting, by_totals));
}

/* Whether all that is missing comes after the last stamp that its ring recorded. */
static bool only_the_end(const struct absence *absence, const struct accounting *accounting)
{
	return accounting->ledger->pinned && absence->overtaken <= accounting->ring_lost;
}

/* Whether LOST records announce all that they can, and neither they nor the totals too much. */
static bool only_totals_short(const struct absence *absence, const struct accounting *accounting)
{
	u64 by_records = add_capped(accounting->ring_lost, accounting->further_lost);
	/* Without closing stamps, nothing follows a ring's last loss to announce it. */
	u64 due = ending__was_abrupt(accounting->evidence) ? absence->overtaken : absence->owed;

	return due <= by_records && by_records <= ceiling(absence, accounting, false) &&
	       accounting->total_lost <= ceiling(absence, accounting, true);
}

/* Of the windows that owed more than closing stamps: whether each has a stamp to show, and from
 * which on none has. */
static void describe_windows(const struct accounting *accounting, struct facts *facts)
{
	bool every = true;
	u64 trailing = 0;

	for (size_t i = 0; i < accounting->evidence->window.len; i++) {
		bool owed = false, shown = false;
		u64 events = 0;

		for (u32 stream = 0; stream < accounting->ledger->streams; stream++) {
			const struct span *span = accounting__span(accounting, i, stream);
			u64 from = accounting__span_start(accounting, i, stream);

			owed |= span->demand == DEMAND_REQUIRED && from < span->end;
			shown |= accounting__next(accounting, stream, from, span->end, true) <
				 span->end;
			events += span->end - from;
		}
		every &= shown || !owed;
		trailing = events + (shown ? 0 : trailing);
	}
	facts__flag(facts, FACT_EVERY_PHASE_SHOWN, every);
	facts__number(facts, FACT_TRAILING_EVENTS, trailing);
}

static void describe(struct finding *finding, const struct absence *absence,
		     const struct accounting *accounting)
{
	u64 by_records = add_capped(accounting->ring_lost, accounting->further_lost);

	facts__number(&finding->facts, FACT_MISSING, absence->owed);
	facts__number(&finding->facts, FACT_MISSING_WHILE_READING,
		      absence->owed - absence->in_stall);
	facts__flag(&finding->facts, FACT_IN_STALL, absence->gap_in_stall);
	facts__number(&finding->facts, FACT_REPORTED, accounting__reported_lost(accounting));
	facts__flag(&finding->facts, FACT_LOST_RECORDS_BALANCE,
		    absence->owed <= by_records &&
			    by_records <= ceiling(absence, accounting, false));
	facts__flag(&finding->facts, FACT_ONLY_TOTALS_SHORT,
		    only_totals_short(absence, accounting));
	facts__flag(&finding->facts, FACT_ONLY_THE_END, only_the_end(absence, accounting));
	facts__flag(&finding->facts, FACT_ONLY_ON_REPLUGGED_CPU,
		    absence->replugged && absence->owed - absence->replugged <=
						  accounting__reported_lost(accounting));
	facts__number(&finding->facts, FACT_UNEXPLAINED,
		      excess(absence->owed, accounting__reported_lost(accounting)));
	describe_windows(accounting, &finding->facts);
	facts__flag(&finding->facts, FACT_COMPRESSED, accounting->source.compressed);
}

/* A ring announces its loss before its next record, so LOST records and totals bound each other. */
static void check_lost_records(const struct absence *absence, const struct accounting *accounting,
			       struct result *result)
{
	u64 all_totals = add_capped(accounting->total_lost, accounting->total_lost_by_others);
	struct finding *finding = NULL;

	if (absence->overtaken > add_capped(accounting->ring_lost, accounting->further_lost))
		finding = result__find(
			result, KIND_SILENT_LOSS,
			"the totals at exit balance, but LOST records announce only %" PRIu64
			" of the %" PRIu64 " events that are missing in mid-stream",
			accounting->ring_lost, absence->overtaken);
	else if (accounting->ring_lost > all_totals)
		finding = result__find(result, KIND_PHANTOM_LOSS,
				       "LOST records announce %" PRIu64
				       " drops, but the totals at exit come to %" PRIu64,
				       accounting->ring_lost, all_totals);
	if (finding)
		describe(finding, absence, accounting);
}

static void check_balance(const struct absence *absence, const struct accounting *accounting,
			  struct result *result)
{
	u64 reported = accounting__reported_lost(accounting),
	    slack = accounting__slack(accounting, accounting->has_totals);
	/* Their loss is part of an exact total, and must not stand in for a stamp's. */
	u64 unstamped =
		excess(accounting->evidence->witness.unstamped_least, accounting->unstamped_seen);

	if (absence->owed > reported && absence->overtaken <= reported &&
	    accounting__end_is_uncounted(accounting, result))
		return;
	if (absence->owed > reported) {
		char *where __free = list_ranges(absence);

		result->unexplained = absence->owed - reported;
		describe(result__find(result, KIND_SILENT_LOSS,
				      "events gone with no count: %" PRIu64 " (%" PRIu64
				      " missing, %" PRIu64 " reported lost). Missing: %s",
				      result->unexplained, absence->owed, reported, where),
			 absence, accounting);
	} else if (accounting->has_totals && reported < absence->owed + unstamped) {
		result->unexplained = absence->owed + unstamped - reported;
		describe(result__find(result, KIND_SILENT_LOSS,
				      "events gone with no count: %" PRIu64 " (%" PRIu64
				      " stamps and at least %" PRIu64
				      " unstamped events missing, %" PRIu64 " reported lost)",
				      result->unexplained, absence->owed, unstamped, reported),
			 absence, accounting);
	} else if (reported > ceiling(absence, accounting, accounting->has_totals)) {
		describe(result__find(result, KIND_PHANTOM_LOSS,
				      "%" PRIu64 " reported lost, but %" PRIu64
				      " are missing, and at most %" PRIu64
				      " other records can have been dropped",
				      reported, absence->owed + absence->excused, slack),
			 absence, accounting);
	} else if (accounting->has_totals) {
		check_lost_records(absence, accounting, result);
	}
	/* The kernel's own count leaves no need to guess at the rest. */
	if (accounting->evidence->tapping.counted_loss && tapped__can_compare(accounting->evidence))
		return;
	if (reported > absence->owed && slack == UNBOUNDED)
		result__note(
			result,
			"%" PRIu64
			" more reported lost than stamps are missing; the rings held other records in unknown number, so phantom loss was not checked",
			reported - absence->owed);
	else if (reported > absence->owed &&
		 reported <= ceiling(absence, accounting, accounting->has_totals))
		result__note(
			result,
			"%" PRIu64
			" more reported lost than stamps are missing, within the bound of %" PRIu64
			" unstamped, side-band and edge records",
			reported - absence->owed, slack + absence->excused);
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	struct absence absence = { .owed = excess(accounting->earlier.emitted,
						  accounting->earlier.recorded) };

	if (!accounting->whole || accounting->evidence->terms.overwrite)
		return;
	if (accounting->evidence->scenario.fits && accounting__reported_lost(accounting))
		result__find(
			result, KIND_NEEDLESS_LOSS,
			"%" PRIu64
			" events were lost, although each burst fits in a ring and the recorder had caught up before it",
			accounting__reported_lost(accounting));
	if (accounting->source.totals_only || accounting->source.period > 1)
		return;
	for (u32 i = 0; i < accounting->ledger->streams; i++)
		survey_stream(&absence, accounting, i);
	check_balance(&absence, accounting, result);
	if (absence.excused)
		result__note(result,
			     "%" PRIu64
			     " events on the edge of the recording are absent, as they may be",
			     absence.excused);
}

static const struct checker loss = { .finish = finish };
REGISTER(checker, loss);
