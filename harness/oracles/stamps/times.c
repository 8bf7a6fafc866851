// SPDX-License-Identifier: GPL-2.0-only
/*
 * misattributed, in time: the times of stamps must show the time that passed between them.
 * A recorder may use any clock and count from any moment, so this goes by differences,
 * and within one CPU. It sets no upper limit, since a clock may run on while ours is suspended.
 */
#include "base/cpus.h"
#include "oracles/stamps/checker.h"

/* adjtimex() can make our clock a tenth faster than any other. */
#define SLOWEST_RATE 0.9
/* A kernel with no better source counts ticks, at 100 Hz or more. */
#define LONGEST_TICK_NS 10000000

struct sighting {
	size_t window;
	u64 time; /* 0 until there is one */
};

struct extent {
	struct sighting first, last;
};

struct times {
	VEC(struct extent) cpus;
	struct violations slow;
};

static void feed(void *context, const struct accounting *accounting, const struct entered *entered)
{
	struct times *state = context;
	struct sighting now;
	struct extent *extent;
	int cpu;

	if (entered->status != STATUS_FRESH || !entered->record->time)
		return;
	cpu = entered->span->cpu >= 0 ? entered->span->cpu : entered->record->cpu;
	if (cpu < 0 || cpu >= MAX_CPUS)
		return;
	now = (struct sighting){ (size_t)(entered->span - accounting->spans) /
					 accounting->ledger->streams,
				 entered->record->time };
	extent = lane_state(&state->cpus, cpu);
	if (!extent->first.time || now.window < extent->first.window)
		extent->first = now;
	if (now.window >= extent->last.window)
		extent->last = now;
}

static void check_extent(struct times *state, const struct accounting *accounting,
			 const struct extent *extent)
{
	const struct window *windows = accounting->evidence->window.at;
	u64 shown = extent->last.time - extent->first.time, passed, step;

	/* Times that run backwards are for the checker of order. */
	if (extent->last.window < extent->first.window + 2 ||
	    extent->last.time < extent->first.time)
		return;
	/* The windows between the two lay wholly between them. Older evidence has no readings. */
	passed = excess(windows[extent->last.window - 1].closed_ns,
			windows[extent->first.window].closed_ns);
	/* A clock that moves in steps can be one short, and no step is more than it has moved. */
	step = shown ? shown : MAX(accounting->source.time_unit, LONGEST_TICK_NS);
	if ((double)shown + (double)step < SLOWEST_RATE * (double)passed)
		violations__add_at(
			&state->slow, accounting, NULL,
			"on CPU %td, two stamps have times %lu ns apart, but at least %lu ns passed between them%s",
			extent - state->cpus.at, shown, passed,
			accounting->evidence->subject.is_stand_in ?
				"; if the tool means another unit, give it as time-unit in its description" :
				"");
}

static void end_source(void *context, const struct accounting *accounting)
{
	struct times *state = context;

	vec_for_each(extent, &state->cpus) {
		check_extent(state, accounting, extent);
		*extent = (struct extent){};
	}
}

static void finish(void *context, const struct accounting *accounting, struct result *result)
{
	struct times *state = context;

	violations__report(&state->slow, result, KIND_MISATTRIBUTED,
			   "CPUs whose times run too slowly");
	free(state->cpus.at);
}

static const struct checker times = {
	.state_size = sizeof(struct times),
	.feed = feed,
	.end_source = end_source,
	.finish = finish,
};
REGISTER(checker, times);
