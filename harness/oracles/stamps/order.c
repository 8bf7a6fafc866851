// SPDX-License-Identifier: GPL-2.0-only
/* misordered: sequence against file order and time, and the promise of FINISHED_ROUND. */
#include "oracles/stamps/checker.h"

struct last {
	bool any;
	u64 seq, time;
	u64 flushed; /* what a reader could already have delivered when it came */
};

struct ordering {
	struct violations file, time, promise;
	VEC(struct last) lanes, streams;
	/* The newest time: so far, at the last round's end, and at the end of the one before. */
	u64 newest, promised, flushed;
};

static void check_time(struct ordering *state, const struct accounting *accounting,
		       const struct entered *entered, const struct last *last)
{
	u64 seq = entered->stamp.seq, time = entered->record->time;

	if (last->any && time && last->time && time != last->time &&
	    (seq > last->seq) != (time > last->time))
		violations__add_at(&state->time, accounting, entered->record,
				   "stream %u #%lu has time %lu, and #%lu has %lu",
				   entered->stamp.stream, seq, time, last->seq, last->time);
}

/*
 * The kernel takes an event's time before it writes the event, and a virtual CPU
 * can pause in between for any number of rounds. So a late stamp convicts the
 * recorder only if the next of its stream, whose time was taken after the write,
 * is older than the limit too.
 */
static void check_promise(struct ordering *state, const struct accounting *accounting,
			  const struct entered *entered, const struct last *last)
{
	if (!accounting->evidence->terms.holds_back && entered->record->time < last->flushed)
		violations__add_at(&state->promise, accounting, entered->record,
				   "stream %u #%lu comes two rounds after events newer than it",
				   entered->stamp.stream, last->seq);
}

static void check_stamp(struct ordering *state, const struct accounting *accounting,
			const struct entered *entered)
{
	const struct stamp *stamp = &entered->stamp;
	struct last now = { true, stamp->seq, entered->record->time, state->flushed }, *last;

	if (accounting->source.shared_clock) {
		last = lane_state(&state->streams, stamp->stream);
		check_time(state, accounting, entered, last);
		*last = now;
	}
	if (entered->lane < 0)
		return;
	last = lane_state(&state->lanes, entered->lane);
	if (last->any && (stamp->seq < last->seq) != accounting->source.backward)
		violations__add_at(&state->file, accounting, entered->record,
				   "stream %u #%lu comes after #%lu", stamp->stream, stamp->seq,
				   last->seq);
	if (!accounting->source.shared_clock)
		check_time(state, accounting, entered, last);
	else if (!accounting->source.backward)
		check_promise(state, accounting, entered, last);
	*last = now;
}

static void feed(void *context, const struct accounting *accounting, const struct entered *entered)
{
	struct ordering *state = context;

	if (entered->record->kind == RECORD_ROUND) {
		state->flushed = state->promised;
		state->promised = state->newest;
	} else if (entered->status == STATUS_FRESH && !accounting->source.unordered) {
		state->newest = MAX(state->newest, entered->record->time);
		check_stamp(state, accounting, entered);
	}
}

static void end_source(void *context, const struct accounting *accounting)
{
	struct ordering *state = context;

	/* A series of forward files is one order; rounds and snapshots start anew in each. */
	state->newest = state->promised = state->flushed = 0;
	vec_for_each(lane, &state->lanes)
		lane->any &= !accounting->source.backward;
}

static void report(const struct violations *violations, const struct accounting *accounting,
		   struct result *result, const char *against, const char *what)
{
	struct finding *finding = violations__report(violations, result, KIND_MISORDERED, what);

	if (finding) {
		facts__text(&finding->facts, FACT_AGAINST, against);
		facts__flag(&finding->facts, FACT_COMPRESSED, accounting->source.compressed);
	}
}

static void finish(void *context, const struct accounting *accounting, struct result *result)
{
	struct ordering *state = context;

	report(&state->file, accounting, result, "file", "stamps out of order within a ring");
	report(&state->time, accounting, result, "time",
	       "stamps whose time contradicts their order");
	report(&state->promise, accounting, result, "rounds",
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
