// SPDX-License-Identifier: GPL-2.0-only
/*
 * stale-snapshot. Streams are pinned, and parked for each snapshot. So of what a
 * stream emitted since the snapshot before, this one must hold an unbroken run
 * that ends at the last stamp; and if that is not all of it, the ring was full.
 */
#include "base/cpus.h"
#include "oracles/stamps/checker.h"

KIND(STALE_SNAPSHOT, "stale-snapshot",
     "a snapshot of an overwrite ring is not an unbroken run of new events that ends at the last stamp and, if older ones are gone, fills its ring",
     .has_amount = true);
FACT(ONLY_EMPTY_RINGS, "only-empty-rings", FLAG, "each ring that is wrong gave nothing at all");
FACT(ABSENT_EVENTS, "absent-events", NUMBER, "the most that a stream had in such a ring");

struct snapshots {
	struct violations stale;
	size_t windows_before; /* that earlier snapshots answered for */
	u64 ring_bytes[MAX_CPUS];
	u64 unplaced_bytes; /* of side-band that names no CPU, and so may have been in any ring */
	u32 largest_record;
	bool unsized;	   /* the recorder does not say how much of its ring a sample took */
	bool untimed;	   /* with --per-thread, samples may have no time */
	u64 untimed_bytes; /* of records that may then be the kernel's, such as EXIT */
	u64 empty_rings;   /* violations in which a ring gave nothing at all */
	u64 absent_events; /* the most that a stream had in such a ring */
};

static void feed(void *context, const struct accounting *accounting, const struct entered *entered)
{
	const struct record *record = entered->record;
	struct snapshots *state = context;
	/* What perf makes up has no time. */
	bool from_a_ring = record->time || record->kind == RECORD_SAMPLE;
	int cpu = record->cpu < 0 && entered->span ? entered->span->cpu : record->cpu;

	if (!accounting->evidence->terms.overwrite || accounting->unpaced)
		return;
	state->unsized |= record->kind == RECORD_SAMPLE && !record->size;
	if (cpu >= 0 && cpu < MAX_CPUS && from_a_ring)
		state->ring_bytes[cpu] += MAX(record->size, record->kind == RECORD_SAMPLE);
	else if (record->time && record->kind != RECORD_SAMPLE)
		state->unplaced_bytes += record->size;
	else if (record->kind == RECORD_OTHER)
		state->untimed_bytes += record->size;
	state->untimed |= from_a_ring && !record->time;
	if (from_a_ring)
		state->largest_record = MAX(state->largest_record, record->size);
	if (entered->span &&
	    entered->stamp.seq < accounting__span_start(accounting, state->windows_before,
							entered->stamp.stream))
		violations__add_at(&state->stale, accounting, record,
				   "stream %u #%lu is from before the previous snapshot",
				   entered->stamp.stream, entered->stamp.seq);
}

static u64 most_held(const struct snapshots *state, const struct evidence *evidence, int cpu)
{
	u64 bytes = state->ring_bytes[cpu];

	/* A thread's own ring goes with it from CPU to CPU. */
	for (int other = 0;
	     evidence->terms.rings_per_thread && evidence->course.moved && other < MAX_CPUS;
	     other++)
		bytes += other == cpu ? 0 : state->ring_bytes[other];
	return bytes + state->unplaced_bytes + (state->untimed ? state->untimed_bytes : 0);
}

/* Returns whether the span is there in full. Older ones must then be, or be absent. */
static bool check_span(struct snapshots *state, const struct accounting *accounting, u32 stream,
		       size_t window, bool newer_are_whole)
{
	const struct span *span = accounting__span(accounting, window, stream);
	u64 from = accounting__span_start(accounting, window, stream),
	    ring = state->unsized ? 0 : accounting->evidence->terms.ring_bytes;
	u64 first = accounting__next(accounting, stream, from, span->end, true);
	u64 gap = accounting__next(accounting, stream, first, span->end, false);

	if (gap < span->end || (first < span->end && !newer_are_whole))
		violations__add_at(
			&state->stale, accounting, NULL,
			"%s holds #%lu-%lu of stream %u, and not the newer ones up to #%lu",
			accounting->source.name, first, gap - 1, stream,
			accounting__span_start(accounting, accounting->source.windows, stream) - 1);
	/* The oldest record is left out if the newest has cut it, and only then. */
	else if (first > from && newer_are_whole &&
		 most_held(state, accounting->evidence, span->cpu) + state->largest_record <= ring)
		violations__add_at(
			&state->stale, accounting, NULL,
			"%s lacks #%lu-%lu of stream %u, yet holds only %lu bytes from CPU %d, whose ring has %lu",
			accounting->source.name, from, first - 1, stream,
			state->ring_bytes[span->cpu], span->cpu, ring);
	if (first > from && newer_are_whole && !state->ring_bytes[span->cpu]) {
		state->empty_rings++;
		state->absent_events = MAX(state->absent_events, first - from);
	}
	return newer_are_whole && first == from;
}

static void end_source(void *context, const struct accounting *accounting)
{
	const struct evidence *evidence = accounting->evidence;
	struct snapshots *state = context;

	if (!evidence->terms.overwrite || accounting->unpaced || !accounting->whole ||
	    accounting->source.period > 1)
		return;
	for (u32 stream = 0; stream < accounting->ledger->streams; stream++) {
		bool whole = true;
		int cpu = -1;

		for (size_t i = accounting->source.windows; i-- > state->windows_before;) {
			const struct span *span = accounting__span(accounting, i, stream);

			if (span->demand != DEMAND_REQUIRED || span->cpu < 0)
				continue;
			/* What a stream left on another CPU is in another ring. */
			whole = check_span(
				state, accounting, stream, i,
				whole || (span->cpu != cpu && !evidence->terms.rings_per_thread));
			cpu = span->cpu;
		}
	}
	state->windows_before = accounting->source.windows;
	state->unplaced_bytes = state->untimed_bytes = 0;
	memset(state->ring_bytes, 0, sizeof(state->ring_bytes));
}

static void finish(void *context, const struct accounting *accounting, struct result *result)
{
	struct snapshots *state = context;
	struct finding *finding = violations__report(&state->stale, result, KIND_STALE_SNAPSHOT,
						     "snapshots that are not the newest events");

	if (finding) {
		facts__flag(&finding->facts, FACT_ONLY_EMPTY_RINGS,
			    state->empty_rings == state->stale.count);
		facts__number(&finding->facts, FACT_ABSENT_EVENTS, state->absent_events);
	}
	if (accounting->whole && accounting->evidence->terms.overwrite && !accounting->unpaced &&
	    !accounting->recorded && !finding && result->emitted) {
		result__conclude(result, VERDICT_BROKEN,
				 "other events pushed every stamp out of the rings");
		facts__flag(&result->facts, FACT_PATH_MISSED, true);
	}
	if (state->unsized)
		result__note(
			result,
			"samples have no size, so it was not checked that a snapshot fills its ring");
	if (accounting->evidence->terms.overwrite)
		result__note(
			result,
			accounting->unpaced ?
				"overwrite rings were read while streams ran, so only what is there was checked" :
				"overwrite rings keep the newest events only; older ones are not loss");
}

static const struct checker snapshot = {
	.state_size = sizeof(struct snapshots),
	.feed = feed,
	.end_source = end_source,
	.finish = finish,
};
REGISTER(checker, snapshot);
