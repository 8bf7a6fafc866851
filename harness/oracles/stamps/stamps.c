// SPDX-License-Identifier: GPL-2.0-only
/* Ticks each stamp of the output off against the ledger, and shows it to the checkers. */
#include "base/cpus.h"
#include "oracles/stamps/checker.h"
#include "verdict/ending.h"

#define REMEMBERED_REPORTS 4096

struct running {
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

struct stamps {
	struct accounting accounting; /* first, for stamps__accounting() */
	VEC(struct running) instances;
	VEC(struct running) listeners; /* those that are fed */
	const struct carrier *carrier;
	u64 seq_mask;
	struct streak streak;
	u64 violations;
	u64 recent_reports[REMEMBERED_REPORTS];
	u64 last_unstamped[MAX_CPUS + 1]; /* its time, by 1 + CPU */
};

static bool begin(void *state, struct judge *judge)
{
	const struct evidence *evidence = judge->evidence;
	struct stamps *stamps = state;

	if (!evidence->ledger)
		return false;
	accounting__open(&stamps->accounting, evidence);
	stamps->accounting.judge = judge;
	stamps->accounting.violations = &stamps->violations;
	stamps->carrier = evidence->carrier;
	stamps->seq_mask = UINT64_MAX >> (64 - stamps->carrier->width(evidence->ledger));
	for_each_registered(checker, checker) {
		struct running instance = { checker, xcalloc(1, MAX(checker->state_size, 1)) };

		*vec_push(&stamps->instances) = instance;
		if (checker->feed)
			*vec_push(&stamps->listeners) = instance;
	}
	return true;
}

static void feed_checkers(struct stamps *stamps, const struct entered *entered)
{
	vec_for_each(instance, &stamps->listeners)
		instance->checker->feed(instance->state, &stamps->accounting, entered);
}

static void end_streak(struct stamps *stamps)
{
	struct streak *streak = &stamps->streak;

	if (streak->withheld)
		feed_checkers(stamps, &streak->entered);
	streak->begun = streak->approved = streak->withheld = false;
}

static void end_source(struct stamps *stamps)
{
	stamps->accounting.whole = stamps->accounting.judge->whole;
	end_streak(stamps);
	vec_for_each(instance, &stamps->instances) {
		if (stamps->accounting.sources && instance->checker->end_source)
			instance->checker->end_source(instance->state, &stamps->accounting);
	}
}

static void begin_source(struct stamps *stamps)
{
	const struct source *source = &stamps->accounting.judge->source;

	end_source(stamps);
	stamps->accounting.source = *source;
	if (source->not_inherited && stamps->accounting.evidence->terms.inherits_if_able)
		accounting__forbid_children(&stamps->accounting);
	stamps->accounting.sources++;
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

static void count_unstamped(struct stamps *stamps, const struct record *record)
{
	u64 *last = &stamps->last_unstamped[record->cpu >= 0 && record->cpu < MAX_CPUS ?
						    record->cpu + 1 :
						    0];

	/* A repeat would shrink the slack below its true bound, so only later ones count. */
	if (record->time > *last) {
		stamps->accounting.unstamped++;
		*last = record->time;
	}
}

/* False if it was there already. */
static inline bool enter_stamp(struct accounting *accounting, u32 stream, u64 seq)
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

static enum status enter_sample(struct stamps *stamps, struct entered *entered)
{
	const struct record *record = entered->record;
	struct accounting *accounting = &stamps->accounting;
	const struct ledger *ledger = accounting->ledger;
	struct stamp *stamp = &entered->stamp;
	enum stamp_reading reading = stamp__read(stamps->carrier, ledger, record->words, stamp);
	struct account *account;
	u64 bit;

	if (reading == STAMP_DAMAGED || (reading == STAMP_DISOWNED && record->pid == ledger->pid))
		return STATUS_DAMAGED;
	if (reading != STAMP_INTACT) {
		accounting->unstamped_seen++;
		count_unstamped(stamps, record);
		return STATUS_NONE;
	}
	account = &accounting->accounts[stamp->stream];
	bit = (stamp->seq - ledger->first) & stamps->seq_mask;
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
static enum status enter_report(struct stamps *stamps, const struct record *record)
{
	u64 origin = mix64(record->writer + mix64((u64)record->ring << 32 | record->tid));
	u64 print = mix64(record->time + mix64(record->count + origin)) | 1;
	u64 *remembered = &stamps->recent_reports[print / 2 % REMEMBERED_REPORTS];
	bool is_placed = record->writer || record->ring >= 0;
	bool is_timed = record->time && stamps->accounting.source.time_unit <= 1;

	if (is_placed && is_timed && *remembered == print)
		return STATUS_REPEATED;
	*remembered = print;
	stamps->accounting.ring_lost = add_capped(stamps->accounting.ring_lost, record->count);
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

/* 0 stands for a sample with no time. */
static inline bool follows_in_time(u64 time, u64 last)
{
	return time >= last && !time == !last;
}

/* Enters the stamp, if it is the next of the streak. */
static inline bool extend_streak(struct stamps *stamps, u64 time, const u64 *words)
{
	struct streak *streak = &stamps->streak;
	struct record *last = &streak->record;
	struct stamp *stamp = &streak->entered.stamp, next;

	if (!follows_in_time(time, last->time) ||
	    stamp__read(stamps->carrier, stamps->accounting.ledger, words, &next) != STAMP_INTACT ||
	    (next.stream ^ stamp->stream) | (next.tid ^ stamp->tid) ||
	    (next.seq - stamp->seq - 1) & stamps->seq_mask ||
	    stamp->seq + 1 >= streak->entered.span->end ||
	    !enter_stamp(&stamps->accounting, stamp->stream, stamp->seq + 1))
		return false;
	stamp->seq++;
	last->time = time;
	return true;
}

/* Not inlined, so that the short way has few registers to save. */
static __attribute__((noinline)) void feed_slowly(struct stamps *stamps,
						  const struct record *record)
{
	struct entered entered = { .record = record, .lane = -1 };
	struct streak *streak = &stamps->streak;

	if (record->kind == RECORD_SOURCE) {
		begin_source(stamps);
		return;
	}
	end_streak(stamps);
	if (record->kind == RECORD_SAMPLE)
		entered.status = enter_sample(stamps, &entered);
	else if (record->kind == RECORD_LOST)
		entered.status = enter_report(stamps, record);
	else if (record->kind == RECORD_ROUND)
		stamps->accounting.rounds++;
	else if (record->kind == RECORD_COUNT || record->kind == RECORD_LOST_TOTAL ||
		 record->kind == RECORD_LOST_FURTHER)
		enter_count(&stamps->accounting, record);
	feed_checkers(stamps, &entered);
	/* The checker of snapshots weighs every record. */
	if (entered.status != STATUS_FRESH || record->mislabelled || record->bad_weight ||
	    stamps->accounting.evidence->terms.overwrite)
		return;
	streak->record = *record;
	streak->entered = entered;
	streak->entered.record = &streak->record;
	streak->begun = true;
}

static void feed(void *state, const struct record *record)
{
	struct stamps *stamps = state;
	struct streak *streak = &stamps->streak;
	u64 violations = stamps->violations;

	if (!streak->begun || record->kind != RECORD_SAMPLE || differs(record, &streak->record) ||
	    !extend_streak(stamps, record->time, record->words)) {
		feed_slowly(stamps, record);
	} else if (streak->approved) {
		streak->withheld = true;
	} else {
		streak->record.place = record->place;
		feed_checkers(stamps, &streak->entered);
		streak->approved = stamps->violations == violations;
	}
}

/* Enters stamps from seq on, by the word, and stops short of any that was seen. Returns how many.
 */
static u64 enter_stamps(struct accounting *accounting, u32 stream, u64 seq, u64 count)
{
	struct account *account = &accounting->accounts[stream];
	u64 entered = 0;

	while (entered < count) {
		u64 bit = seq + entered - accounting->ledger->first;
		u64 width = MIN(count - entered, 64 - bit % 64);
		u64 mask = UINT64_MAX >> (64 - width) << bit % 64;

		if (account->seen[bit / 64] & mask)
			break;
		account->seen[bit / 64] |= mask;
		entered += width;
	}
	account->recorded += entered;
	accounting->recorded += entered;
	return entered;
}

/* What extend_streak() does for one sample. */
static size_t feed_alike(void *state, struct like_samples *samples)
{
	struct stamps *stamps = state;
	struct streak *streak = &stamps->streak;
	struct stamp *stamp = &streak->entered.stamp;
	size_t taken = 0;

	if (!streak->approved || !stamps->carrier->count_next)
		return 0;
	samples->count = MIN(samples->count, excess(streak->entered.span->end, stamp->seq + 1));
	for (u64 last = streak->record.time;
	     taken < samples->count && follows_in_time(samples->times[taken], last);)
		last = samples->times[taken++];
	samples->count = taken;
	taken = stamps->carrier->count_next(stamps->accounting.ledger, stamp, samples);
	taken = enter_stamps(&stamps->accounting, stamp->stream, stamp->seq + 1, taken);
	if (!taken)
		return 0;
	stamp->seq += taken;
	streak->record.time = samples->times[taken - 1];
	streak->withheld = true;
	return taken;
}

static bool samples_by_frequency(const struct accounting *accounting)
{
	for (size_t i = 0; accounting->judge->summaries && i < accounting->evidence->source.len;
	     i++) {
		if (accounting->judge->summaries[i].attr.freq)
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

/* These hold only if no other oracle can judge the recording. */
static void explain_absence(const struct accounting *accounting, struct result *fallback)
{
	if (samples_by_frequency(accounting)) {
		result__conclude(
			fallback, VERDICT_SKIP,
			"the stamped event was sampled by frequency, so its samples cannot be counted; give the frequency to an event of your own alone, or use --carrier page-fault");
		return;
	}
	result__conclude(
		fallback, VERDICT_BROKEN,
		"the command recorded no stamped event: it lacks {events}, which selects %s so that stamps show",
		accounting->evidence->carrier->event);
	facts__flag(&fallback->facts, FACT_BAD_COMMAND, true);
}

static void judge_stamps(void *state, struct judge *judge)
{
	struct stamps *stamps = state;
	struct accounting *accounting = &stamps->accounting;
	struct result *result = judge->result;

	end_source(stamps);
	accounting->no_stamps =
		judge->evidence->terms.no_stamps || (judge->whole && !shows_our_stamps(accounting));
	accounting->whole = judge->whole && !accounting->no_stamps;
	if (accounting->no_stamps && !judge->evidence->terms.no_stamps)
		explain_absence(accounting, &judge->fallback);
	result->emitted = accounting__emitted(accounting, DEMAND_REQUIRED) +
			  accounting__emitted(accounting, DEMAND_EDGE);
	result->recorded = accounting->recorded;
	result->reported_lost = accounting__reported_lost(accounting);
	loss__survey(accounting);
	vec_for_each(instance, &stamps->instances) {
		if (instance->checker->finish)
			instance->checker->finish(instance->state, accounting, result);
	}
	judge->has_balance = !accounting->no_stamps;
	result->judged |= judge->has_balance;
}

static void release(void *state)
{
	struct stamps *stamps = state;

	vec_for_each(instance, &stamps->instances)
		free(instance->state);
	accounting__close(&stamps->accounting);
	free(stamps->instances.at);
	free(stamps->listeners.at);
}

static const struct oracle stamps_oracle = {
	.name = "stamps",
	.commands = "inject kvm record stat top trace",
	.summary =
		"each numbered event of the workload is recorded intact and once, or counted as lost",
	.state_size = sizeof(struct stamps),
	.begin = begin,
	.feed = feed,
	.feed_alike = feed_alike,
	.judge = judge_stamps,
	.release = release,
};
REGISTER(oracle, stamps_oracle);
