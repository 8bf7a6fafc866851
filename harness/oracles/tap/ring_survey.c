// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/ring_survey.h"

#include "oracles/tap/ring_copy.h"
#include "verdict/judge.h"

/* A LOST record has an id and then the count. */
#define LOST_COUNT_OFFSET 16

struct surveying {
	struct ring_survey *survey;
	struct ring_copy copy;
	struct ring_copy at_tail; /* the same file, as far as the tail has come */
	u64 last_tail;
	u16 largest;
	double last_written; /* when the head last moved before the latest look */
	struct look before;  /* the latest at which it had moved */
};

static void add_bad_tail(struct ring_survey *survey, u64 tail, const char *what, u64 place)
{
	if (!survey->bad_tails++)
		snprintf(survey->first_bad_tail, sizeof(survey->first_bad_tail), "at %lu, %s %lu",
			 tail, what, place);
}

static void check_tail(struct surveying *surveying, const struct look *look)
{
	struct ring_copy *record = &surveying->at_tail;

	if (look->tail == surveying->last_tail)
		return;
	surveying->last_tail = look->tail;
	if (look->tail > look->head) {
		add_bad_tail(surveying->survey, look->tail, "beyond the head at", look->head);
		return;
	}
	while (record->place + record->header.size < look->tail && ring_copy__next(record))
		;
	if (record->place < look->tail && look->tail < record->place + record->header.size)
		add_bad_tail(surveying->survey, look->tail, "inside the record that begins at",
			     record->place);
	else if (look->tail % sizeof(u64))
		add_bad_tail(surveying->survey, look->tail, "inside the word that begins at",
			     look->tail - look->tail % sizeof(u64));
}

static void see_look(struct surveying *surveying, const struct look *look, size_t files)
{
	struct ring_survey *survey = surveying->survey;

	check_tail(surveying, look);
	survey->fullest =
		MAX(survey->fullest, MIN(excess(look->head, look->tail), survey->ring->bytes));
	while (survey->file_starts.len < MIN(look->files, files))
		*vec_push(&survey->file_starts) = look->tail;
	if (look->head == surveying->before.head)
		return;
	surveying->last_written = (double)surveying->before.microseconds / 1e6;
	surveying->before = *look;
}

static void see_overflow(struct surveying *surveying, double since)
{
	struct ring_survey *survey = surveying->survey;

	survey->first_full = survey->overflowed ? survey->first_full : since;
	survey->last_full = (double)surveying->copy.look.microseconds / 1e6;
	survey->overflowed = true;
}

/* The records were dropped between the last that fitted and this report of them. */
static void see_loss(struct surveying *surveying, u64 count)
{
	struct ring_survey *survey = surveying->survey;

	survey->lost = add_capped(survey->lost, count);
	survey->most_lost = MAX(survey->most_lost, count);
	see_overflow(surveying, surveying->last_written);
}

static void see_record(struct surveying *surveying, const struct ring_copy *record)
{
	struct ring_survey *survey = surveying->survey;
	u16 size = record->header.size;

	survey->records++;
	survey->copied += size;
	survey->records_due += record->place < survey->due;
	survey->copied_due += MIN(excess(survey->due, record->place), size);
	surveying->largest = MAX(surveying->largest, size);
	if (record->header.type == PERF_RECORD_LOST && size >= LOST_COUNT_OFFSET + sizeof(u64))
		see_loss(surveying, load64(record->bytes + LOST_COUNT_OFFSET, false));
}

/* Loss after the last record is never announced. It shows as a ring that was full by then. */
static void see_end(struct surveying *surveying)
{
	const struct look *last = &surveying->before;

	if (excess(last->head, last->tail) + surveying->largest >= surveying->survey->ring->bytes)
		see_overflow(surveying, (double)last->microseconds / 1e6);
}

/* A reader that was never asked to stop is free to quit, unless it is known to drain its rings. */
static u64 find_due(const struct evidence *evidence, const struct ring *ring)
{
	bool owes = evidence->ending.asked || evidence->terms.copies_rings;

	return MIN(MAX(ring->tail, owes ? ring->owed : 0), ring->head);
}

void ring_survey__make(struct ring_survey *survey, const struct evidence *evidence, size_t index)
{
	const struct ring *ring = &evidence__all(evidence, ring)->at[index];
	struct surveying surveying = { survey };
	enum ring_item item;

	*survey = (struct ring_survey){
		ring, .judged = !(ring->is_urgent && evidence->terms.keeps_urgent_rings),
		.due = find_due(evidence, ring)
	};
	if (!survey->judged)
		return;
	ring_copy__open(&surveying.copy, evidence->dir, index);
	ring_copy__open(&surveying.at_tail, evidence->dir, index);
	while ((item = ring_copy__next(&surveying.copy))) {
		if (item == RING_LOOK)
			see_look(&surveying, &surveying.copy.look, evidence->source.len);
		else
			see_record(&surveying, &surveying.copy);
	}
	see_end(&surveying);
	survey->damaged = surveying.copy.damaged || surveying.copy.next_place > ring->head;
	ring_copy__close(&surveying.copy);
	ring_copy__close(&surveying.at_tail);
}

void ring_survey__free(struct ring_survey *survey)
{
	free(survey->file_starts.at);
}

const char *ring_survey__name(const struct evidence *evidence, size_t index)
{
	const struct ring *ring = &evidence__all(evidence, ring)->at[index];

	return ring->cpu >= 0	? text__keepf("ring %zu (CPU %d)", index, ring->cpu) :
	       ring->target > 0 ? text__keepf("ring %zu (thread %d)", index, ring->target) :
				  text__keepf("ring %zu", index);
}
