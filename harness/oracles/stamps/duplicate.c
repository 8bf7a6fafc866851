// SPDX-License-Identifier: GPL-2.0-only
/*
 * Stamps and loss reports that are seen twice, and the shape of the repeats.
 * A "reread" is what a ring's tail set too far back gives: a later round opens
 * with the end of the one before, in order and up to its last stamp. Any other
 * shape is "other", so that a known bug of the first shape excuses no more.
 */
#include "oracles/stamps/checker.h"

FACT(IN_STALL, "in-stall", FLAG, "it befell events that came while the recorder was stopped");

struct lane {
	u64 last_fresh, last_repeat;
	u64 turn; /* in which the lane last had a stamp */
	bool repeating;
};

struct duplicates {
	struct violations repeats;
	VEC(struct lane) lanes;
	bool within_a_round, broken_run, in_stall;
};

/* Whether the stamp came while the recorder was stopped, having caught up and gone to sleep. */
static bool came_in_stall(const struct accounting *accounting, const struct span *span)
{
	const struct evidence *evidence = accounting->evidence;
	size_t window = (size_t)(span - accounting->spans) / accounting->ledger->streams;

	return window && evidence->window.at[window].stalled && !(evidence->ending.spun > 0);
}

static void feed(void *context, const struct accounting *accounting, const struct entered *entered)
{
	struct duplicates *state = context;
	u64 seq = entered->stamp.seq, turn = accounting->rounds + accounting->sources;
	bool repeated = entered->status == STATUS_REPEATED;
	struct lane *lane;

	if (repeated && !entered->span)
		violations__add_at(&state->repeats, accounting, entered->record,
				   "a report of %lu lost", entered->record->count);
	else if (repeated)
		violations__add_at(&state->repeats, accounting, entered->record, "stream %u #%lu",
				   entered->stamp.stream, seq);
	state->in_stall |= repeated && entered->span && came_in_stall(accounting, entered->span);
	if (entered->lane < 0) {
		state->broken_run |= repeated && entered->span;
		return;
	}
	lane = lane_state(&state->lanes, entered->lane);
	if (lane->repeating && !(repeated && seq > lane->last_repeat)) {
		state->broken_run |= lane->last_repeat != lane->last_fresh;
		lane->repeating = false;
	}
	state->within_a_round |= repeated && !lane->repeating && lane->turn == turn;
	*(repeated ? &lane->last_repeat : &lane->last_fresh) = seq;
	lane->repeating = repeated;
	lane->turn = turn;
}

static void finish(void *context, const struct accounting *accounting, struct result *result)
{
	struct duplicates *state = context;
	struct finding *finding =
		violations__report(&state->repeats, result, KIND_DUPLICATE, "seen twice");

	/* Rounds are not marked in directories, and compressed data can lag behind the mark. */
	bool reread =
		!accounting->source.backward && !state->broken_run &&
		(!state->within_a_round || !accounting->rounds || accounting->source.compressed);

	vec_for_each(lane, &state->lanes)
		reread &= !lane->repeating || lane->last_repeat == lane->last_fresh ||
			  !accounting->whole;
	if (finding) {
		facts__text(&finding->facts, FACT_SHAPE, reread ? "reread" : "other");
		facts__flag(&finding->facts, FACT_IN_STALL, state->in_stall);
		facts__number(&finding->facts, FACT_EXCESS, state->repeats.count);
	}
	free(state->lanes.at);
}

static const struct checker duplicate = {
	.state_size = sizeof(struct duplicates),
	.feed = feed,
	.finish = finish,
};
REGISTER(checker, duplicate);
