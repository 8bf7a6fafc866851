// SPDX-License-Identifier: GPL-2.0-only
#include "verdict/judge.h"

#include <stdarg.h>

#include "base/cpus.h"
#include "base/file.h"
#include "oracles/stamps/checker.h"
#include "oracles/tap/oracle.h"
#include "verdict/ending.h"

#define REMEMBERED_REPORTS 4096

struct instance {
	const struct checker *checker;
	void *state;
};

/*
 * The short way through a flood. A streak is fresh stamps of one span, one after
 * another in sequence and in time, whose records are otherwise alike. If the
 * checkers have nothing against the second, they can have nothing against the rest.
 * Those are entered in the accounts, and only the last is shown to them.
 */
struct streak {
	struct record record; /* the latest */
	struct entered entered;
	bool begun, approved, withheld;
};

struct judge {
	struct accounting accounting;
	struct result *result;
	VEC(struct instance) instances;
	VEC(struct instance) listeners; /* those that are fed */
	const struct carrier *carrier;
	u64 seq_mask;
	struct streak streak;
	u64 violations;
	u64 recent_reports[REMEMBERED_REPORTS];
	u64 last_unstamped[MAX_CPUS + 1]; /* its time, by 1 + CPU */
};

struct judge *judge__new(const struct evidence *evidence, struct result *result)
{
	struct judge *judge = xcalloc(1, sizeof(*judge));

	accounting__open(&judge->accounting, evidence);
	judge->carrier = evidence->carrier;
	judge->accounting.violations = &judge->violations;
	judge->result = result;
	judge->seq_mask = UINT64_MAX >> (64 - judge->carrier->width(evidence->ledger));
	for_each_registered(checker, checker) {
		struct instance instance = { checker, xcalloc(1, MAX(checker->state_size, 1)) };

		*vec_push(&judge->instances) = instance;
		if (checker->feed)
			*vec_push(&judge->listeners) = instance;
	}
	return judge;
}

static void feed_checkers(struct judge *judge, const struct entered *entered)
{
	vec_for_each(instance, &judge->listeners)
		instance->checker->feed(instance->state, &judge->accounting, entered);
}

static void end_streak(struct judge *judge)
{
	struct streak *streak = &judge->streak;

	if (streak->withheld)
		feed_checkers(judge, &streak->entered);
	streak->begun = streak->approved = streak->withheld = false;
}

static void end_source(struct judge *judge)
{
	end_streak(judge);
	vec_for_each(instance, &judge->instances) {
		if (judge->accounting.sources && instance->checker->end_source)
			instance->checker->end_source(instance->state, &judge->accounting);
	}
}

void judge__source(struct judge *judge, const struct source *source)
{
	end_source(judge);
	judge->accounting.source = *source;
	if (source->not_inherited && judge->accounting.evidence->terms.inherits_if_able)
		accounting__forbid_children(&judge->accounting);
	judge->accounting.sources++;
}

void decoding__refuse(const struct decoding *decoding, const char *why, enum perfdata_damage damage)
{
	struct judge *judge = decoding->judge;

	decoding->summary->unreadable = true;
	decoding->summary->error = text__keep(why);
	decoding->summary->damage = damage;
	if (!judge)
		return;
	judge->accounting.whole = false;
	result__find_damage(judge->result, decoding->source.name, decoding->summary,
			    judge->accounting.sources);
}

void judge__note(struct judge *judge, const char *note)
{
	result__note(judge->result, "%s", note);
}

static const struct span *find_span(struct accounting *accounting, const struct stamp *stamp)
{

	struct account *account = &accounting->accounts[stamp->stream];

	while (stamp->seq >= accounting__span(accounting, account->window, stamp->stream)->end)
		account->window++;
	while (stamp->seq < accounting__span_start(accounting, account->window, stamp->stream))
		account->window--;
	return accounting__span(accounting, account->window, stamp->stream);
}

static int find_lane(struct accounting *accounting, const struct entered *entered)
{
	int ring = entered->record->ring < 0 ? entered->span->cpu : entered->record->ring;
	int *lane;

	if (ring < 0 || ring >= MAX_CPUS)
		return -1;
	lane = lane_state(&accounting->accounts[entered->stamp.stream].lanes, ring);
	if (!*lane)
		*lane = ++accounting->lanes;
	return *lane - 1;
}

static void count_unstamped(struct judge *judge, const struct record *record)
{
	u64 *last = &judge->last_unstamped[record->cpu >= 0 && record->cpu < MAX_CPUS ?
						   record->cpu + 1 :
						   0];

	/* A repeat would shrink the slack below its true bound, so only later ones count. */
	if (record->time > *last) {
		judge->accounting.unstamped++;
		*last = record->time;
	}
}

/* False if it was there already. */
static bool enter_stamp(struct accounting *accounting, u32 stream, u64 seq)
{
	struct account *account = &accounting->accounts[stream];
	u64 bit = seq - accounting->ledger->first;

	if (account->seen[bit / 64] >> bit % 64 & 1)
		return false;
	account->seen[bit / 64] |= 1ULL << bit % 64;
	account->recorded++;
	accounting->recorded++;
	return true;
}

static enum status enter_sample(struct judge *judge, struct entered *entered)
{
	const struct record *record = entered->record;
	struct accounting *accounting = &judge->accounting;
	const struct ledger *ledger = accounting->ledger;
	struct stamp *stamp = &entered->stamp;
	enum stamp_reading reading = stamp__read(judge->carrier, ledger, record->words, stamp);
	struct account *account;
	u64 bit;

	if (reading == STAMP_DAMAGED || (reading == STAMP_DISOWNED && record->pid == ledger->pid))
		return STATUS_DAMAGED;
	if (reading != STAMP_INTACT) {
		accounting->unstamped_seen++;
		count_unstamped(judge, record);
		return STATUS_NONE;
	}
	account = &accounting->accounts[stamp->stream];
	bit = (stamp->seq - ledger->first) & judge->seq_mask;
	stamp->seq = ledger->first + bit;
	if (bit >= account->end - ledger->first)
		return STATUS_UNEMITTED;
	if (record->size && (!accounting->sample_size || record->size < accounting->sample_size))
		accounting->sample_size = record->size;
	entered->span = find_span(accounting, stamp);
	entered->lane = find_lane(accounting, entered);
	return enter_stamp(accounting, stamp->stream, stamp->seq) ? STATUS_FRESH : STATUS_REPEATED;
}

/*
 * One ring never reports twice in a nanosecond, but two rings can, and with the same count.
 * So a report is known for a copy only if it shows both its ring and so fine a time.
 */
static enum status enter_report(struct judge *judge, const struct record *record)
{
	u64 origin = mix64(record->writer + mix64((u64)record->ring << 32 | record->tid));
	u64 print = mix64(record->time + mix64(record->count + origin)) | 1;
	u64 *remembered = &judge->recent_reports[print / 2 % REMEMBERED_REPORTS];
	bool is_placed = record->writer || record->ring >= 0;
	bool is_timed = record->time && judge->accounting.source.time_unit <= 1;

	if (is_placed && is_timed && *remembered == print)
		return STATUS_REPEATED;
	*remembered = print;
	judge->accounting.ring_lost = add_capped(judge->accounting.ring_lost, record->count);
	return STATUS_NONE;
}

static void enter_count(struct accounting *accounting, const struct record *record)
{
	u64 *sum = record->kind == RECORD_COUNT	       ? &accounting->recorded :
		   record->kind == RECORD_LOST_FURTHER ? &accounting->further_lost :
		   record->of_stamped_event	       ? &accounting->total_lost :
							 &accounting->total_lost_by_others;

	accounting->has_totals |= record->kind == RECORD_LOST_TOTAL;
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
	struct stamp *stamp = &streak->entered.stamp, next;

	if (!streak->begun || record->kind != RECORD_SAMPLE || differs(record, last) ||
	    record->time < last->time || !record->time != !last->time ||
	    stamp__read(judge->carrier, judge->accounting.ledger, record->words, &next) !=
		    STAMP_INTACT ||
	    (next.stream ^ stamp->stream) | (next.tid ^ stamp->tid) ||
	    (next.seq - stamp->seq - 1) & judge->seq_mask ||
	    stamp->seq + 1 >= streak->entered.span->end ||
	    !enter_stamp(&judge->accounting, stamp->stream, stamp->seq + 1))
		return false;
	stamp->seq++;
	last->time = record->time;
	return true;
}

/* Not inlined, so that the short way has few registers to save. */
static __attribute__((noinline)) void feed_slowly(struct judge *judge, const struct record *record)
{
	struct entered entered = { .record = record, .lane = -1 };
	struct streak *streak = &judge->streak;

	end_streak(judge);

	if (record->kind == RECORD_SAMPLE)
		entered.status = enter_sample(judge, &entered);
	else if (record->kind == RECORD_LOST)
		entered.status = enter_report(judge, record);
	else if (record->kind == RECORD_ROUND)
		judge->accounting.rounds++;
	else if (record->kind == RECORD_COUNT || record->kind == RECORD_LOST_TOTAL ||
		 record->kind == RECORD_LOST_FURTHER)
		enter_count(&judge->accounting, record);
	feed_checkers(judge, &entered);
	/* The checker of snapshots weighs every record. */
	if (entered.status != STATUS_FRESH || record->mislabelled || record->bad_weight ||
	    judge->accounting.evidence->terms.overwrite)
		return;
	streak->record = *record;
	streak->entered = entered;
	streak->entered.record = &streak->record;
	streak->begun = true;
}

void judge__feed(struct judge *judge, const struct record *record)
{
	struct streak *streak = &judge->streak;
	u64 violations = judge->violations;

	if (!extend_streak(judge, record)) {
		feed_slowly(judge, record);
	} else if (streak->approved) {
		streak->withheld = true;
	} else {
		streak->record.place = record->place;
		feed_checkers(judge, &streak->entered);
		streak->approved = judge->violations == violations;
	}
}

static const struct decoder *find_decoder(const char *format)
{
	for_each_registered(decoder, each) {
		if (streq(each->format, format))
			return each;
	}
	return NULL;
}

static void read_source(struct judge *judge, const struct source *source, struct summary *summary)
{
	const struct evidence *evidence = judge->accounting.evidence;
	char *path __free = xasprintf("%s/%s", evidence->dir, source->path);
	struct decoding decoding = { evidence, path, *source, summary,
				     source->superseded ? NULL : judge };

	decoding.source.cut_short = ending__gave_up(evidence);
	decoding.source.lost_totals &= !decoding.source.cut_short;
	/* What it writes last needs the tasks to be there still, and its output to work. */
	if (source->sideband_at_exit &&
	    ((evidence->course.tasks_ended &&
	      (evidence->scenario.faults || evidence->terms.unpaced ||
	       source == &evidence->source.at[evidence->source.len - 1])) ||
	     (decoding.source.cut_short && source->windows >= evidence->window.len)))
		decoding.source.sideband = false;
	summary->bytes = dir__bytes(path);
	find_decoder(source->format)->read(&decoding);
}

const char *judge__read_sources(struct judge *judge)
{
	struct accounting *accounting = &judge->accounting;
	const struct evidence *evidence = accounting->evidence;

	accounting->summaries = xcalloc(evidence->source.len, sizeof(*accounting->summaries));
	for (size_t i = 0; i < evidence->source.len; i++) {
		const struct source *source = &evidence->source.at[i];

		if (!source->path) {
			decoding__refuse(&(struct decoding){ evidence, NULL, *source,
							     &accounting->summaries[i], judge },
					 "the recorder wrote nothing there", DAMAGE_OTHER);
		} else if (find_decoder(source->format)) {
			read_source(judge, source, &accounting->summaries[i]);
		} else {
			accounting->whole = false;
			return "the evidence has a recording in a format that this perftorture does not know";
		}
	}
	return NULL;
}

static bool samples_by_frequency(const struct accounting *accounting)
{
	for (size_t i = 0; accounting->summaries && i < accounting->evidence->source.len; i++) {
		if (accounting->summaries[i].attr.freq)
			return true;
	}
	return false;
}

/* Where the command itself keeps stamps out of the recording, their absence proves nothing. */
static bool shows_our_stamps(const struct accounting *accounting)
{
	const struct evidence *evidence = accounting->evidence;

	return !samples_by_frequency(accounting) &&
	       (!evidence->terms.user_selects || accounting->recorded || *accounting->violations ||
		ending__gave_up(evidence));
}

static void conclude_without_stamps(const struct accounting *accounting, struct result *result)
{
	if (samples_by_frequency(accounting)) {
		result__conclude(
			result, VERDICT_SKIP,
			"the stamped event was sampled by frequency, so its samples cannot be counted; give the frequency to an event of your own alone, or use --carrier page-fault");
		return;
	}
	result__conclude(
		result, VERDICT_BROKEN,
		"the command recorded no stamped event: it lacks {events}, which selects %s so that stamps show",
		accounting->evidence->carrier->event);
	facts__flag(&result->facts, FACT_BAD_COMMAND, true);
}

static bool is_readable(const struct accounting *accounting)
{
	for (size_t i = 0; accounting->summaries && i < accounting->evidence->source.len; i++) {
		if (accounting->summaries[i].unreadable)
			return false;
	}
	return accounting->summaries;
}

static void require_types(const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	struct strv types __strv = {};

	strv__split(&types, evidence->scenario.holds);
	strv_for_each(type, &types) {
		u64 records = 0;

		for (size_t i = 0; accounting->summaries && i < evidence->source.len; i++)
			records += accounting->summaries[i].records[perfdata__type_named(type)];
		if (records || !is_readable(accounting) || result->reason)
			continue;
		/* Had the kernel written any, the tap would have found them missing. */
		if (streq(type, "SAMPLE") && accounting->source.uses_pmu &&
		    evidence->terms.pmu_lack) {
			result__conclude(result, VERDICT_SKIP, "%s", evidence->terms.pmu_lack);
			continue;
		}
		result__conclude(result, VERDICT_BROKEN,
				 "the recording has no %s record, so those were not tested", type);
		facts__flag(&result->facts, FACT_PATH_MISSED, true);
	}
}

void judge__finish(struct judge *judge)
{
	struct accounting *accounting = &judge->accounting;
	const struct evidence *evidence = accounting->evidence;
	struct result *result = judge->result;

	end_source(judge);
	accounting->whole &= accounting->sources > 0;
	accounting->no_stamps =
		evidence->terms.no_stamps || (accounting->whole && !shows_our_stamps(accounting));
	accounting->whole &= !accounting->no_stamps;
	if (accounting->no_stamps && !evidence->terms.no_stamps && !tapped__can_compare(evidence))
		conclude_without_stamps(accounting, result);
	result->emitted = accounting__emitted(accounting, DEMAND_REQUIRED) +
			  accounting__emitted(accounting, DEMAND_EDGE);
	result->recorded = accounting->recorded;
	result->reported_lost = accounting__reported_lost(accounting);
	vec_for_each(instance, &judge->instances) {
		if (instance->checker->finish)
			instance->checker->finish(instance->state, accounting, result);
		free(instance->state);
	}
	tapped__judge(evidence, !accounting->no_stamps, result);
	require_types(accounting, result);
	result->judged = true;
	accounting__close(accounting);
	free(judge->instances.at);
	free(judge->listeners.at);
	free(judge);
}
