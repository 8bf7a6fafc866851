// SPDX-License-Identifier: GPL-2.0-only
#include "check/judge.h"

#include <stdarg.h>

#include "check/checker.h"
#include "util/cpus.h"

_Static_assert(RECORD_WORDS == STAMP_WORDS, "a record holds what stamp__read() reads");

#define REMEMBERED_REPORTS 4096

struct seat {
	const struct checker *checker;
	void *state;
};

/*
 * The short way through a flood. A streak is fresh stamps of one span, one after
 * another in sequence and in time, whose records are otherwise alike. If the
 * checkers have nothing against the second, they can have nothing against the rest.
 * Those are entered in the books, and only the last is shown to them.
 */
struct streak {
	struct record record; /* the latest */
	struct sighting sighting;
	bool begun, approved, withheld;
};

struct judge {
	struct books books;
	struct result *result;
	VEC(struct seat) seats;
	VEC(struct seat) listeners; /* those that are fed */
	u64 seq_mask;
	struct streak streak;
	u64 objections;
	u64 recent_reports[REMEMBERED_REPORTS];
	u64 last_unstamped[MAX_CPUS + 1]; /* its time, by 1 + CPU */
};

struct judge *judge__new(const struct ledger *ledger, const struct history *history,
			 struct result *result)
{
	struct judge *judge = xcalloc(1, sizeof(*judge));

	books__open(&judge->books, ledger, history);
	judge->books.ring_lost = history->earlier.reported;
	judge->books.objections = &judge->objections;
	judge->result = result;
	judge->seq_mask = UINT64_MAX >> (64 - stamp__width(ledger));
	for_each_registered(checker, checker) {
		struct seat seat = { checker, xcalloc(1, MAX(checker->state_size, 1)) };

		*vec_push(&judge->seats) = seat;
		if (checker->feed)
			*vec_push(&judge->listeners) = seat;
	}
	return judge;
}

static void tell_checkers(struct judge *judge, const struct sighting *sighting)
{
	vec_for_each(seat, &judge->listeners)
		seat->checker->feed(seat->state, &judge->books, sighting);
}

static void end_streak(struct judge *judge)
{
	struct streak *streak = &judge->streak;

	if (streak->withheld)
		tell_checkers(judge, &streak->sighting);
	streak->begun = streak->approved = streak->withheld = false;
}

static void end_source(struct judge *judge)
{
	end_streak(judge);
	vec_for_each(seat, &judge->seats) {
		if (judge->books.sources && seat->checker->end_source)
			seat->checker->end_source(seat->state, &judge->books);
	}
}

void judge__source(struct judge *judge, const struct source *source)
{
	end_source(judge);
	judge->books.source = *source;
	judge->books.source.name = text__keep(source->name);
	judge->books.sources++;
}

struct finding *judge__unreadable(struct judge *judge, const char *name, const char *why)
{
	struct finding *finding = result__find(judge->result, "parse-error", "%s: %s", name, why);

	judge->books.whole = false;
	facts__add(&finding->facts, "reader", "ours");
	facts__add(&finding->facts, "error", "%s", why);
	facts__add(&finding->facts, "file-number", "%u", judge->books.sources);
	return finding;
}

static const struct span *find_span(struct books *books, const struct stamp *stamp)
{
	const struct window *windows = books->history->windows.at;
	struct account *account = &books->accounts[stamp->stream];

	while (stamp->seq >= windows[account->window].spans[stamp->stream].end)
		account->window++;
	while (stamp->seq < books__span_start(books, account->window, stamp->stream))
		account->window--;
	return &windows[account->window].spans[stamp->stream];
}

static int find_lane(struct books *books, const struct sighting *sighting)
{
	int ring = sighting->record->ring < 0 ? sighting->span->cpu : sighting->record->ring;
	int *lane;

	if (ring < 0 || ring >= MAX_CPUS)
		return -1;
	lane = lane_state(&books->accounts[sighting->stamp.stream].lanes, ring);
	if (!*lane)
		*lane = ++books->lanes;
	return *lane - 1;
}

static void count_unstamped(struct judge *judge, const struct record *record)
{
	u64 *last = &judge->last_unstamped[record->cpu >= 0 && record->cpu < MAX_CPUS ?
						   record->cpu + 1 :
						   0];

	/* A repeat would shrink the slack below its true bound, so only later ones count. */
	if (record->time > *last) {
		judge->books.unstamped++;
		*last = record->time;
	}
}

/* False if it was there already. */
static bool enter_stamp(struct books *books, u32 stream, u64 seq)
{
	struct account *account = &books->accounts[stream];
	u64 bit = seq - books->ledger->first;

	if (account->seen[bit / 64] >> bit % 64 & 1)
		return false;
	account->seen[bit / 64] |= 1ULL << bit % 64;
	account->recorded++;
	books->recorded++;
	return true;
}

static enum standing enter_sample(struct judge *judge, struct sighting *sighting)
{
	const struct record *record = sighting->record;
	struct books *books = &judge->books;
	const struct ledger *ledger = books->ledger;
	struct stamp *stamp = &sighting->stamp;
	enum stamp_reading reading = stamp__read(ledger, record->words, stamp);
	struct account *account;
	u64 bit;

	/* The workload makes that call for stamps alone, so its run id must have been hit. */
	if (reading == STAMP_DAMAGED ||
	    (reading == STAMP_FOREIGN && ledger->carrier == CARRIER_SYSCALL &&
	     record->pid == ledger->pid && record->words[STAMP_WORDS - 1] == ledger->syscall))
		return STANDING_DAMAGED;
	if (reading == STAMP_FOREIGN) {
		books->unstamped_seen++;
		count_unstamped(judge, record);
		return STANDING_NONE;
	}
	account = &books->accounts[stamp->stream];
	bit = (stamp->seq - ledger->first) & judge->seq_mask;
	stamp->seq = ledger->first + bit;
	if (bit >= account->end - ledger->first)
		return STANDING_UNEMITTED;
	sighting->span = find_span(books, stamp);
	sighting->lane = find_lane(books, sighting);
	return enter_stamp(books, stamp->stream, stamp->seq) ? STANDING_FRESH : STANDING_REPEATED;
}

/* Two reports never share a time, a CPU and a count, unless one is a copy. */
static enum standing enter_report(struct judge *judge, const struct record *record)
{
	u64 print = mix64(record->time + mix64(record->count + mix64((u64)record->cpu))) | 1;
	u64 *remembered = &judge->recent_reports[print / 2 % REMEMBERED_REPORTS];

	if (record->time && *remembered == print)
		return STANDING_REPEATED;
	*remembered = print;
	judge->books.ring_lost = add_capped(judge->books.ring_lost, record->count);
	return STANDING_NONE;
}

static void enter_count(struct books *books, const struct record *record)
{
	u64 *sum = record->kind == RECORD_COUNT	       ? &books->recorded :
		   record->kind == RECORD_LOST_FURTHER ? &books->further_lost :
		   record->of_stamped_event	       ? &books->total_lost :
							 &books->total_lost_by_others;

	books->has_totals |= record->kind == RECORD_LOST_TOTAL;
	*sum = add_capped(*sum, record->count);
}

/*
 * With bit operators, because the compiler merges "||" of neighbouring fields into
 * one wide load, which stalls behind the narrow stores that have just filled them.
 */
static u32 differs(const struct record *record, const struct record *last)
{
	return (record->pid ^ last->pid) | (record->tid ^ last->tid) |
	       (u32)(record->cpu ^ last->cpu) | (u32)(record->ring ^ last->ring) |
	       (u32)record->mislabelled | (u32)record->bad_weight;
}

/* Enters the record, if it is the next of the streak. */
static bool extend_streak(struct judge *judge, const struct record *record)
{
	struct streak *streak = &judge->streak;
	struct record *last = &streak->record;
	struct stamp *stamp = &streak->sighting.stamp, next;

	if (!streak->begun || record->kind != RECORD_SAMPLE || differs(record, last) ||
	    record->time < last->time || !record->time != !last->time ||
	    stamp__read(judge->books.ledger, record->words, &next) != STAMP_INTACT ||
	    (next.stream ^ stamp->stream) | (next.tid ^ stamp->tid) ||
	    (next.seq - stamp->seq - 1) & judge->seq_mask ||
	    stamp->seq + 1 >= streak->sighting.span->end ||
	    !enter_stamp(&judge->books, stamp->stream, stamp->seq + 1))
		return false;
	stamp->seq++;
	last->time = record->time;
	return true;
}

/* Not inlined, so that the short way has few registers to save. */
static __attribute__((noinline)) void feed_alone(struct judge *judge, const struct record *record)
{
	struct sighting sighting = { .record = record, .lane = -1 };
	struct streak *streak = &judge->streak;

	end_streak(judge);

	if (record->kind == RECORD_SAMPLE)
		sighting.standing = enter_sample(judge, &sighting);
	else if (record->kind == RECORD_LOST)
		sighting.standing = enter_report(judge, record);
	else if (record->kind == RECORD_ROUND)
		judge->books.rounds++;
	else if (record->kind == RECORD_COUNT || record->kind == RECORD_LOST_TOTAL ||
		 record->kind == RECORD_LOST_FURTHER)
		enter_count(&judge->books, record);
	tell_checkers(judge, &sighting);
	/* The checker of snapshots weighs every record. */
	if (sighting.standing != STANDING_FRESH || record->mislabelled || record->bad_weight ||
	    judge->books.history->overwrite)
		return;
	streak->record = *record;
	streak->sighting = sighting;
	streak->sighting.record = &streak->record;
	streak->begun = true;
}

void judge__feed(struct judge *judge, const struct record *record)
{
	struct streak *streak = &judge->streak;
	u64 objections = judge->objections;

	if (!extend_streak(judge, record)) {
		feed_alone(judge, record);
	} else if (streak->approved) {
		streak->withheld = true;
	} else {
		streak->record.place = record->place;
		tell_checkers(judge, &streak->sighting);
		streak->approved = judge->objections == objections;
	}
}

u64 judge__owed(const struct judge *judge)
{
	return books__emitted(&judge->books, DEMAND_REQUIRED);
}

void judge__finish(struct judge *judge)
{
	struct books *books = &judge->books;
	struct result *result = judge->result;

	end_source(judge);
	books->whole &= books->sources > 0;
	result->emitted =
		books__emitted(books, DEMAND_REQUIRED) + books__emitted(books, DEMAND_EDGE);
	result->recorded = books->recorded;
	result->reported_lost = books__reported_lost(books);
	vec_for_each(seat, &judge->seats) {
		if (seat->checker->finish)
			seat->checker->finish(seat->state, books, result);
		free(seat->state);
	}
	books__close(books);
	free(judge->seats.at);
	free(judge->listeners.at);
	free(judge);
}

void offences__add(struct offences *offences, const struct books *books,
		   const struct record *record, const char *fmt, ...)
{
	char what[240];
	va_list args;

	++*books->objections;
	if (offences->count++)
		return;
	va_start(args, fmt);
	vsnprintf(what, sizeof(what), fmt, args);
	va_end(args);
	if (record)
		snprintf(offences->first, sizeof(offences->first), "%s (%.100s, at %" PRIu64 ")",
			 what, books->source.name, record->place);
	else
		snprintf(offences->first, sizeof(offences->first), "%s", what);
}

struct finding *offences__report(const struct offences *offences, struct result *result,
				 const char *kind, const char *what)
{
	if (!offences->count)
		return NULL;
	return result__find(result, kind, "%s: %" PRIu64 "; the first: %s", what, offences->count,
			    offences->first);
}
