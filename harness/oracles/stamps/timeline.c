// SPDX-License-Identifier: GPL-2.0-only
/* Finds nothing: it draws where each stream's events went, in a size that has a limit. */
#include "base/cpus.h"
#include "oracles/stamps/checker.h"

#define STREAMS_DRAWN 32u
/* Marks that lie closer than 1/RESOLUTION of a stream are merged. */
#define RESOLUTION 64

struct drawing {
	u64 pending[MAX_CPUS]; /* by CPU: loss that the ring's next stamp will place */
	mark_list reports[STREAMS_DRAWN];
};

static void add_mark(mark_list *marks, u64 from, u64 to, u64 count, u64 length)
{
	u64 near = length / RESOLUTION;

	for (size_t i = marks->len; i--;) {
		struct mark *mark = &marks->at[i];

		if (from <= mark->to + near && to + near >= mark->from) {
			*mark = (struct mark){ MIN(mark->from, from), MAX(mark->to, to),
					       add_capped(mark->count, count) };
			return;
		}
	}
	*vec_push(marks) = (struct mark){ from, to, count };
}

static void feed(void *context, const struct accounting *accounting, const struct entered *entered)
{
	const struct record *record = entered->record;
	struct drawing *state = context;
	u64 *pending = &state->pending[record->cpu > 0 && record->cpu < MAX_CPUS ? record->cpu : 0];
	u64 first = accounting->ledger->first, at = entered->stamp.seq - first;
	u32 stream = entered->stamp.stream;

	if (record->kind == RECORD_LOST && !entered->status) {
		*pending = add_capped(*pending, record->count);
	} else if (*pending && entered->status == STATUS_FRESH && stream < STREAMS_DRAWN) {
		add_mark(&state->reports[stream], at, at, *pending,
			 accounting->accounts[stream].end - first);
		*pending = 0;
	}
}

static void draw_span(struct timeline *line, const struct accounting *accounting, u32 stream,
		      size_t window)
{
	const struct window *drawn = &accounting->evidence->window.at[window];
	const struct span *span = accounting__span(accounting, window, stream);
	u64 from = accounting__span_start(accounting, window, stream), to = span->end;
	u64 first = accounting->ledger->first;
	struct mark *last = line->faults.len ? &line->faults.at[line->faults.len - 1] : NULL;

	if (last && streq(last->label, drawn->faults) && last->to == from - first)
		last->to = to - first;
	else if (drawn->faults)
		*vec_push(&line->faults) =
			(struct mark){ from - first, to - first, .label = xstrdup(drawn->faults) };
	if (span->demand == DEMAND_FORBIDDEN && from < to)
		add_mark(&line->unwanted, from - first, to - first, to - from, line->emitted);
	while (span->demand != DEMAND_FORBIDDEN &&
	       (from = accounting__next(accounting, stream, from, to, false)) < to) {
		u64 end = accounting__next(accounting, stream, from, to, true);

		add_mark(&line->gaps, from - first, end - first, end - from, line->emitted);
		from = end;
	}
}

static void finish(void *context, const struct accounting *accounting, struct result *result)
{
	struct drawing *state = context;

	if (!accounting->sources || accounting->no_stamps || accounting->source.totals_only) {
		for (u32 stream = 0; stream < STREAMS_DRAWN; stream++)
			free(state->reports[stream].at);
		return;
	}
	for (u32 stream = 0; stream < MIN(accounting->ledger->streams, STREAMS_DRAWN); stream++) {
		struct timeline *line = vec_push(&result->timelines);

		line->tid = accounting->ledger->slots[stream].tid;
		line->emitted = accounting->accounts[stream].end - accounting->ledger->first;
		line->recorded = accounting->accounts[stream].recorded;
		line->loss_reports = state->reports[stream];
		for (size_t window = 0; window < accounting->evidence->window.len; window++)
			draw_span(line, accounting, stream, window);
	}
}

static const struct checker timeline = {
	.state_size = sizeof(struct drawing),
	.feed = feed,
	.finish = finish,
};
REGISTER(checker, timeline);
