// SPDX-License-Identifier: GPL-2.0-only
/*
 * This tracepoint counts nanoseconds, so one hit overflows a short period again and again. The
 * kernel throttles it then, at any limit on the rate, and lets it go on at the next tick or switch.
 */
#include "oracles/kernel/experiment.h"
#include "run/machine/events.h"

#define RUNTIME_EVENT "sched:sched_stat_runtime"
#define RING_BYTES (512u << 10)
#define LEAST_TRIES 4u
#define MOST_TRIES 200u
#define BURST 5000u

struct pairs {
	bool throttled, unknown;
	u64 whole, broken;
	int witness; /* counts the same tracepoint; it takes no samples, so is never throttled */
	u64 counted, witnessed; /* when they were last read */
};

static void see(void *context, const struct perf_event_header *record, u64 offset)
{
	struct pairs *pairs = context;
	bool throttles = record->type == PERF_RECORD_THROTTLE;

	pairs->unknown |= record->type == PERF_RECORD_LOST;
	if (!throttles && record->type != PERF_RECORD_UNTHROTTLE)
		return;
	pairs->broken += !pairs->unknown && throttles == pairs->throttled;
	pairs->whole += !pairs->unknown && !throttles && pairs->throttled;
	pairs->throttled = throttles;
	pairs->unknown = false;
}

static bool has_enough(const struct lab *lab, const struct pairs *pairs)
{
	for_each_stream(i, lab) {
		if (pairs[i].whole + pairs[i].broken < lab->rounds)
			return false;
	}
	return true;
}

/*
 * A task that gets a CPU again has its events unthrottled, so a burst that hits the tracepoint must
 * add to the count. Not every burst does: a waker on another CPU can charge the task all of its
 * time, and the hit is then the waker's.
 */
static bool goes_on_counting(struct sampler *all, struct pairs *pairs)
{
	bool all_do = true;

	lab__burst(all->lab, BURST);
	lab__await_sleep(all->lab);
	for_each_sampler(each, all) {
		struct pairs *own = &pairs[each->stream];
		u64 added = lab__read(each->lab, each->fd).count - own->counted;
		u64 witnessed = lab__read(each->lab, own->witness).count;
		u64 least = witnessed > own->witnessed;

		lab__within(each->lab, own->counted ? "resumed" : "count",
			    "nanoseconds that it counted in a burst", least, added, UNBOUNDED);
		own->counted += added;
		own->witnessed = witnessed;
		all_do &= added >= least;
		each->see = see;
		each->context = own;
		sampler__drain(each);
	}
	return all_do;
}

static void throttle_in_pairs(struct lab *lab)
{
	struct pairs *pairs = xcalloc(lab->streams, sizeof(*pairs));
	struct perf_event_attr attr;
	struct sampler *all;
	bool counts = true;

	if (event__describe(RUNTIME_EVENT, &attr))
		run__abandon(lab->run, VERDICT_SKIP, "%s", event__lack(RUNTIME_EVENT));
	attr.sample_type = 0;
	attr.sample_period = 100;
	attr.read_format = lab__counter(lab).read_format;
	lab__await_sleep(lab);
	all = samplers__open(lab, attr, RING_BYTES);
	attr.sample_period = 0;
	for_each_stream(i, lab)
		pairs[i].witness = lab__open_event(lab, attr, lab->ledger->slots[i].tid, -1);
	/* Ticks alone can make enough pairs in one burst. Those of a switch take another. */
	for (u32 try = 0;
	     counts && try < MOST_TRIES && (try < LEAST_TRIES || !has_enough(lab, pairs)); try++)
		counts = goes_on_counting(all, pairs);
	for_each_stream(i, lab)
		lab__equal(lab, "pairs", "records of throttling that do not take turns",
			   pairs[i].broken, 0);
	samplers__expect_intact(all);
	if (counts && !has_enough(lab, pairs))
		run__abandon(lab->run, VERDICT_BROKEN, "the event was not throttled often enough");
}
EXPERIMENT(throttling, "throttle", throttle_in_pairs);
