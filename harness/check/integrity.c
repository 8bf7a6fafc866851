// SPDX-License-Identifier: GPL-2.0-only
/* Each sample by itself: corrupt, misattributed and unrequested. */
#include "check/checker.h"

struct integrity {
	struct offences corrupt, misattributed, unrequested;
};

#define STAMP "stream %u #%" PRIu64

static void check_origin(struct integrity *state, const struct books *books,
			 const struct sighting *sighting)
{
	const struct record *record = sighting->record;
	const struct stamp *stamp = &sighting->stamp;
	const struct span *span = sighting->span;
	u32 tid = stamp->tid ? stamp->tid : span->tid;

	if (record->tid && tid && record->tid != tid)
		offences__add(&state->misattributed, books, record,
			      STAMP " is under thread %u, but thread %u emitted it", stamp->stream,
			      stamp->seq, record->tid, tid);
	else if (record->pid && span->pid && record->pid != span->pid)
		offences__add(&state->misattributed, books, record,
			      STAMP " is under process %u, but process %u emitted it",
			      stamp->stream, stamp->seq, record->pid, span->pid);
	else if (record->cpu >= 0 && span->cpu >= 0 && record->cpu != span->cpu)
		offences__add(&state->misattributed, books, record,
			      STAMP " is under CPU %d, but was pinned to CPU %d", stamp->stream,
			      stamp->seq, record->cpu, span->cpu);
}

static void feed(void *context, const struct books *books, const struct sighting *sighting)
{
	const struct record *record = sighting->record;
	const struct stamp *stamp = &sighting->stamp;
	struct integrity *state = context;

	if (record->mislabelled)
		offences__add(&state->misattributed, books, record,
			      "a sample of thread %u is not of the event that it names",
			      record->tid);
	if (sighting->standing == STANDING_DAMAGED)
		offences__add(&state->corrupt, books, record,
			      "a stamp of thread %u fails its check word", record->tid);
	else if (sighting->standing == STANDING_UNEMITTED)
		offences__add(&state->corrupt, books, record, STAMP " was never emitted",
			      stamp->stream, stamp->seq);
	if (sighting->standing != STANDING_FRESH)
		return;
	if (record->bad_weight)
		offences__add(&state->corrupt, books, record, STAMP " has the wrong period",
			      stamp->stream, stamp->seq);
	if (sighting->span->demand == DEMAND_FORBIDDEN)
		offences__add(&state->unrequested, books, record, STAMP, stamp->stream, stamp->seq);
	check_origin(state, books, sighting);
}

static void finish(void *context, const struct books *books, struct result *result)
{
	struct integrity *state = context;

	offences__report(&state->corrupt, result, "corrupt", "damaged stamps");
	offences__report(&state->misattributed, result, "misattributed",
			 "samples under the wrong origin");
	offences__report(&state->unrequested, result, "unrequested",
			 "events recorded while disabled, or outside the target");
}

static const struct checker integrity = {
	.state_size = sizeof(struct integrity),
	.feed = feed,
	.finish = finish,
};
REGISTER(checker, integrity);
