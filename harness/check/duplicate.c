// SPDX-License-Identifier: GPL-2.0-only
/*
 * Stamps and loss reports that are seen twice, and the shape of the repeats.
 * A "reread" is what a ring's tail set too far back gives: a later round opens
 * with the end of the one before, in order and up to its last stamp. Any other
 * shape is "other", so that a known bug of the first shape excuses no more.
 */
#include "check/checker.h"

struct lane {
	u64 last_fresh, last_repeat;
	u64 turn; /* in which the lane last had a stamp */
	bool repeating;
};

struct duplicates {
	struct offences repeats;
	VEC(struct lane) lanes;
	bool within_a_round, broken_run;
};

static void feed(void *context, const struct books *books, const struct sighting *sighting)
{
	struct duplicates *state = context;
	u64 seq = sighting->stamp.seq, turn = books->rounds + books->sources;
	bool repeated = sighting->standing == STANDING_REPEATED;
	struct lane *lane;

	if (repeated && !sighting->span)
		offences__add(&state->repeats, books, sighting->record,
			      "a report of %" PRIu64 " lost", sighting->record->count);
	else if (repeated)
		offences__add(&state->repeats, books, sighting->record, "stream %u #%" PRIu64,
			      sighting->stamp.stream, seq);
	if (sighting->lane < 0) {
		state->broken_run |= repeated && sighting->span;
		return;
	}
	lane = lane_state(&state->lanes, sighting->lane);
	if (lane->repeating && !(repeated && seq > lane->last_repeat)) {
		state->broken_run |= lane->last_repeat != lane->last_fresh;
		lane->repeating = false;
	}
	state->within_a_round |= repeated && !lane->repeating && lane->turn == turn;
	*(repeated ? &lane->last_repeat : &lane->last_fresh) = seq;
	lane->repeating = repeated;
	lane->turn = turn;
}

static void finish(void *context, const struct books *books, struct result *result)
{
	struct duplicates *state = context;
	struct finding *finding =
		offences__report(&state->repeats, result, "duplicate", "seen twice");

	/* Rounds are not marked in directories, and compressed data can lag behind the mark. */
	bool reread = !books->source.backward && !state->broken_run &&
		      (!state->within_a_round || !books->rounds || books->source.compressed);

	vec_for_each(lane, &state->lanes)
		reread &=
			!lane->repeating || lane->last_repeat == lane->last_fresh || !books->whole;
	if (finding)
		facts__add(&finding->facts, "shape", reread ? "reread" : "other");
	free(state->lanes.at);
}

static const struct checker duplicate = {
	.state_size = sizeof(struct duplicates),
	.feed = feed,
	.finish = finish,
};
REGISTER(checker, duplicate);
