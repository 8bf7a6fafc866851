// SPDX-License-Identifier: GPL-2.0-only
/* misordered: sequence against file order and time, and the promise of FINISHED_ROUND. */
#include "check/checker.h"

struct last {
	bool any;
	u64 seq, time;
	u64 flushed; /* what a reader could already have delivered when it came */
};

struct ordering {
	struct offences file, time, promise;
	VEC(struct last) lanes, streams;
	/* The newest time: so far, at the last round's end, and at the end of the one before. */
	u64 newest, promised, flushed;
};

static void check_time(struct ordering *state, const struct books *books,
		       const struct sighting *sighting, const struct last *last)
{
	u64 seq = sighting->stamp.seq, time = sighting->record->time;

	if (last->any && time && last->time && time != last->time &&
	    (seq > last->seq) != (time > last->time))
		offences__add(&state->time, books, sighting->record,
			      "stream %u #%" PRIu64 " has time %" PRIu64 ", and #%" PRIu64
			      " has %" PRIu64,
			      sighting->stamp.stream, seq, time, last->seq, last->time);
}

/*
 * The kernel takes an event's time before it writes the event, and a virtual CPU
 * can pause in between for any number of rounds. So a late stamp convicts the
 * recorder only if the next of its stream, whose time was taken after the write,
 * is older than the limit too.
 */
static void check_promise(struct ordering *state, const struct books *books,
			  const struct sighting *sighting, const struct last *last)
{
	if (!books->history->holds_back && sighting->record->time < last->flushed)
		offences__add(&state->promise, books, sighting->record,
			      "stream %u #%" PRIu64 " comes two rounds after events newer than it",
			      sighting->stamp.stream, last->seq);
}

static void check_stamp(struct ordering *state, const struct books *books,
			const struct sighting *sighting)
{
	const struct stamp *stamp = &sighting->stamp;
	struct last now = { true, stamp->seq, sighting->record->time, state->flushed }, *last;

	if (books->source.shared_clock) {
		last = lane_state(&state->streams, stamp->stream);
		check_time(state, books, sighting, last);
		*last = now;
	}
	if (sighting->lane < 0)
		return;
	last = lane_state(&state->lanes, sighting->lane);
	if (last->any && (stamp->seq < last->seq) != books->source.backward)
		offences__add(&state->file, books, sighting->record,
			      "stream %u #%" PRIu64 " comes after #%" PRIu64, stamp->stream,
			      stamp->seq, last->seq);
	if (!books->source.shared_clock)
		check_time(state, books, sighting, last);
	else if (!books->source.backward)
		check_promise(state, books, sighting, last);
	*last = now;
}

static void feed(void *context, const struct books *books, const struct sighting *sighting)
{
	struct ordering *state = context;

	if (sighting->record->kind == RECORD_ROUND) {
		state->flushed = state->promised;
		state->promised = state->newest;
	} else if (sighting->standing == STANDING_FRESH && !books->source.unordered) {
		state->newest = MAX(state->newest, sighting->record->time);
		check_stamp(state, books, sighting);
	}
}

static void end_source(void *context, const struct books *books)
{
	struct ordering *state = context;

	/* A series of forward files is one order; rounds and snapshots start anew in each. */
	state->newest = state->promised = state->flushed = 0;
	vec_for_each(lane, &state->lanes)
		lane->any &= !books->source.backward;
}

static void report(const struct offences *offences, const struct books *books,
		   struct result *result, const char *against, const char *what)
{
	struct finding *finding = offences__report(offences, result, "misordered", what);

	if (finding) {
		facts__add(&finding->facts, "against", "%s", against);
		facts__add_flag(&finding->facts, "compressed", books->source.compressed);
	}
}

static void finish(void *context, const struct books *books, struct result *result)
{
	struct ordering *state = context;

	report(&state->file, books, result, "file", "stamps out of order within a ring");
	report(&state->time, books, result, "time", "stamps whose time contradicts their order");
	report(&state->promise, books, result, "rounds",
	       "stamps that break FINISHED_ROUND's promise");
	free(state->lanes.at);
	free(state->streams.at);
}

static const struct checker order = {
	.state_size = sizeof(struct ordering),
	.feed = feed,
	.end_source = end_source,
	.finish = finish,
};
REGISTER(checker, order);
