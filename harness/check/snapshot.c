// SPDX-License-Identifier: GPL-2.0-only
/*
 * stale-snapshot. Streams are pinned, and parked for each snapshot. So of what a
 * stream emitted since the snapshot before, this one must hold an unbroken run
 * that ends at the last stamp; and if that is not all of it, the ring was full.
 */
#include "check/checker.h"
#include "util/cpus.h"

struct snapshots {
	struct offences stale;
	size_t windows_before; /* that earlier snapshots answered for */
	u64 ring_bytes[MAX_CPUS];
	u64 unplaced_bytes; /* of side-band that names no CPU, and so may have been in any ring */
	u32 largest_record;
	bool untimed;	   /* with --per-thread, samples may have no time */
	u64 untimed_bytes; /* of records that may then be the kernel's, such as EXIT */
	u64 empty_rings;   /* offences in which a ring gave nothing at all */
};

static void feed(void *context, const struct books *books, const struct sighting *sighting)
{
	const struct record *record = sighting->record;
	struct snapshots *state = context;
	/* What perf makes up has no time. */
	bool from_a_ring = record->time || record->kind == RECORD_SAMPLE;

	if (!books->history->overwrite || books->history->snapshots_race)
		return;
	if (record->cpu >= 0 && record->cpu < MAX_CPUS && from_a_ring)
		state->ring_bytes[record->cpu] += record->size;
	else if (record->time && record->kind != RECORD_SAMPLE)
		state->unplaced_bytes += record->size;
	else if (record->kind == RECORD_OTHER)
		state->untimed_bytes += record->size;
	state->untimed |= from_a_ring && !record->time;
	if (from_a_ring)
		state->largest_record = MAX(state->largest_record, record->size);
	if (sighting->span && sighting->stamp.seq < books__span_start(books, state->windows_before,
								      sighting->stamp.stream))
		offences__add(&state->stale, books, record,
			      "stream %u #%" PRIu64 " is from before the previous snapshot",
			      sighting->stamp.stream, sighting->stamp.seq);
}

static u64 most_held(const struct snapshots *state, const struct history *history, int cpu)
{
	u64 bytes = state->ring_bytes[cpu];

	/* A thread's own ring goes with it from CPU to CPU. */
	for (int other = 0; history->rings_per_thread && history->moved && other < MAX_CPUS;
	     other++)
		bytes += other == cpu ? 0 : state->ring_bytes[other];
	return bytes + state->unplaced_bytes + (state->untimed ? state->untimed_bytes : 0);
}

/* Returns whether the span is there in full. Older ones must then be, or be absent. */
static bool check_span(struct snapshots *state, const struct books *books, u32 stream,
		       size_t window, bool newer_are_whole)
{
	const struct span *span = &books->history->windows.at[window].spans[stream];
	u64 from = books__span_start(books, window, stream), ring = books->history->ring_bytes;
	u64 first = books__next(books, stream, from, span->end, true);
	u64 gap = books__next(books, stream, first, span->end, false);

	if (gap < span->end || (first < span->end && !newer_are_whole))
		offences__add(&state->stale, books, NULL,
			      "%s holds #%" PRIu64 "-%" PRIu64
			      " of stream %u, and not the newer ones up to #%" PRIu64,
			      books->source.name, first, gap - 1, stream,
			      books__span_start(books, books->source.windows, stream) - 1);
	/* The oldest record is cut by the newest, and so is left out. */
	else if (first > from && newer_are_whole &&
		 most_held(state, books->history, span->cpu) + state->largest_record < MAX(ring, 1))
		offences__add(&state->stale, books, NULL,
			      "%s lacks #%" PRIu64 "-%" PRIu64
			      " of stream %u, yet holds only %" PRIu64
			      " bytes from CPU %d, whose ring has %" PRIu64,
			      books->source.name, from, first - 1, stream,
			      state->ring_bytes[span->cpu], span->cpu, ring);
	state->empty_rings += first > from && newer_are_whole && !state->ring_bytes[span->cpu];
	return newer_are_whole && first == from;
}

static void end_source(void *context, const struct books *books)
{
	const struct history *history = books->history;
	struct snapshots *state = context;

	if (!history->overwrite || history->snapshots_race || !books->whole ||
	    books->source.period > 1)
		return;
	for (u32 stream = 0; stream < books->ledger->streams; stream++) {
		bool whole = true;
		int cpu = -1;

		for (size_t i = books->source.windows; i-- > state->windows_before;) {
			const struct span *span = &history->windows.at[i].spans[stream];

			if (span->demand != DEMAND_REQUIRED || span->cpu < 0)
				continue;
			/* What a stream left on another CPU is in another ring. */
			whole = check_span(
				state, books, stream, i,
				whole || (span->cpu != cpu && !history->rings_per_thread));
			cpu = span->cpu;
		}
	}
	state->windows_before = books->source.windows;
	state->unplaced_bytes = state->untimed_bytes = 0;
	memset(state->ring_bytes, 0, sizeof(state->ring_bytes));
}

static void finish(void *context, const struct books *books, struct result *result)
{
	struct snapshots *state = context;
	struct finding *finding = offences__report(&state->stale, result, "stale-snapshot",
						   "snapshots that are not the newest events");

	if (finding)
		facts__add_flag(&finding->facts, "only-empty-rings",
				state->empty_rings == state->stale.count);
	if (books->history->overwrite)
		result__note(
			result,
			books->history->snapshots_race ?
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
