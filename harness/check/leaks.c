// SPDX-License-Identifier: GPL-2.0-only
/* fd-leak and memory-leak: what the recorder holds on to. */
#include <errno.h>

#include "check/checker.h"

/*
 * A sound recorder's queue can hold one burst more than it ever has: two samples
 * an event, each a copy and a queue entry, within 256 bytes.
 */
#define QUEUED_BYTES_PER_EVENT 512

/* Descriptors of a thread that the recorder saw die, and went on without. */
static void check_dropped_threads(const struct history *history, struct result *result)
{
	unsigned int kept = 0;
	int thread = 0;

	vec_for_each(failed, &history->opens) {
		if (failed->result != -ESRCH)
			continue;
		vec_for_each(open, &history->opens) {
			if (open->target == failed->target && open->result >= 0 && !open->closed) {
				kept++;
				thread = open->target;
			}
		}
	}
	if (!history->ending.was_ready)
		return;
	if (kept)
		facts__add(
			&result__find(
				 result, "fd-leak",
				 "%u descriptors stay open for threads that died during attach, such as %d",
				 kept, thread)
				 ->facts,
			"of", "dropped-thread");
}

/* One step up may be a file that is opened late. A rise at every checkup is a leak. */
static void check_descriptors(const struct history *history, struct result *result)
{
	const struct checkup *checkups = history->checkups.at;
	size_t count = history->checkups.len;

	if (count < 3)
		return;
	for (size_t i = 1; i < count; i++) {
		if (checkups[i].descriptors <= checkups[i - 1].descriptors)
			return;
	}
	facts__add(
		&result__find(
			 result, "fd-leak",
			 "the recorder's descriptors rose with each of %zu phases, from %u to %u",
			 count, checkups[0].descriptors, checkups[count - 1].descriptors)
			 ->facts,
		"of", "phases");
}

/* The first half warms the recorder up: its queues reach their working size. */
static void check_memory(const struct history *history, struct result *result)
{
	const struct checkup *warm, *last;
	u64 events, grown, allowed;

	if (!history->flat_memory || history->checkups.len < 2)
		return;
	warm = &history->checkups.at[(history->checkups.len - 1) / 2];
	last = &history->checkups.at[history->checkups.len - 1];
	events = last->emitted - warm->emitted;
	grown = excess(last->resident_kb, warm->resident_kb);
	allowed = last->emitted / history->checkups.len * QUEUED_BYTES_PER_EVENT / 1024 +
		  HEAP_STEP_KB;
	if (grown > allowed)
		result__find(result, "memory-leak",
			     "the recorder grew by %" PRIu64 " KB over the last %" PRIu64
			     " events, to %" PRIu64 " KB",
			     grown, events, last->resident_kb);
	else
		result__note(result,
			     "the recorder grew by %" PRIu64 " KB over the last %" PRIu64
			     " events; a leak begins at %" PRIu64 " KB",
			     grown, events, allowed);
}

static void finish(void *state, const struct books *books, struct result *result)
{
	check_dropped_threads(books->history, result);
	check_descriptors(books->history, result);
	check_memory(books->history, result);
}

static const struct checker leaks = { .finish = finish };
REGISTER(checker, leaks);
