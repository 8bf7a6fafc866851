// SPDX-License-Identifier: GPL-2.0-only
#include "recorder/perf_promises.h"

#include <sys/stat.h>
#include <time.h>

#include "recorder/perf_options.h"
#include "util/file.h"

#define DEFAULT_STACK_DUMP 8192

static const char *option(const struct plan *plan, const char *name)
{
	return perf_options__get(&plan->options, name);
}

static void ignored(struct stage *stage, const char *what, const char *how)
{
	struct strv *facts;

	vec_for_each(finding, &stage->result->findings) {
		if (streq(facts__get(&finding->facts, "option"), what))
			return;
	}
	facts = &result__find(stage->result, "ignored-option", "%s was given, but %s", what, how)
			 ->facts;
	facts__add(facts, "option", "%s", what);
	facts__add(facts, "how", "%s", how);
}

static u64 bytes_on_disk(const char *path)
{
	struct strv names __strv = {};
	struct stat status;
	u64 bytes = !stat(path, &status) && S_ISREG(status.st_mode) ? (u64)status.st_size : 0;

	dir__list(path, &names);
	strv_for_each(name, &names) {
		char *inner __free = xasprintf("%s/%s", path, name);

		bytes += bytes_on_disk(inner);
	}
	return bytes;
}

/* The most that one pass over the rings can bring; 0 if that is not known. */
static u64 round_bytes(const struct stage *stage, const struct plan *plan)
{
	struct cpus online = {};

	cpus__online(&online);
	free(online.at);
	return stage->history.ring_bytes *
	       (option(plan, "per-thread") ? 2 * (stage->ledger->streams + 1ULL) : online.len);
}

void perf_promises__check_file(struct stage *stage, const struct plan *plan, size_t index,
			       u64 sample_bytes)
{
	u64 size = text__to_bytes(option(plan, "switch-output")), round = round_bytes(stage, plan);

	if (!size)
		return;
	/* The pass that reaches the size is finished, and the last file gets the last pass too. */
	if (round && !stage->history.overwrite && sample_bytes > size + 2 * round)
		ignored(stage, "--switch-output", "a file went on past that size");
	if (index + 1 < stage->files.len && !option(plan, "switch-output-event") &&
	    bytes_on_disk(stage->files.at[index].path) < size)
		ignored(stage, "--switch-output", "a file was ended before it had that size");
}

static void check_max_size(struct stage *stage, const struct plan *plan,
			   const struct recording *held)
{
	const struct ending *ending = &stage->history.ending;
	u64 size = text__to_bytes(option(plan, "max-size")), round = round_bytes(stage, plan);

	if (!size || stage->habits.series)
		return;
	if (round && ending->asked && !stage->unclosed && !stage->history.overwrite &&
	    held->sample_bytes > size + 2 * round)
		ignored(stage, "--max-size", "the recorder went on past it");
	if (!ending->asked && !ending->may_fail && bytes_on_disk(stage->output) < size)
		ignored(stage, "--max-size",
			"the recorder stopped before it had written that much");
}

/* -1 for a name that we do not know. */
static int clock_named(const char *name)
{
	static const struct {
		const char *name;
		int id;
	} clocks[] = {
		{ "monotonic", CLOCK_MONOTONIC },
		{ "monotonic_raw", CLOCK_MONOTONIC_RAW },
		{ "realtime", CLOCK_REALTIME },
		{ "boottime", CLOCK_BOOTTIME },
		{ "tai", CLOCK_TAI },
	};

	if (!strncasecmp(name, "CLOCK_", strlen("CLOCK_")))
		name += strlen("CLOCK_");
	for (size_t i = 0; i < ARRAY_SIZE(clocks); i++) {
		if (!strcasecmp(name, clocks[i].name))
			return clocks[i].id;
	}
	return -1;
}

static void check_sampling(struct stage *stage, const struct plan *plan,
			   const struct recording *held)
{
	const char *clock = option(plan, "clockid"), *count = option(plan, "count");
	const struct perf_event_attr *attr = &held->attr;
	u64 period;

	if (clock && !attr->use_clockid)
		ignored(stage, "-k", "the events use the default clock");
	else if (clock && clock_named(clock) >= 0 && attr->clockid != clock_named(clock))
		ignored(stage, "-k", "the events use another clock");
	/* An event's own terms come before the options. */
	if (count && text__to_u64(count, &period) && !attr->freq && attr->sample_period != period &&
	    !plan__mentions(plan, "period=") && !plan->scenario->select)
		ignored(stage, "-c", "the events have another period");
	if (attr->sample_type & PERF_SAMPLE_READ && attr->read_format & PERF_FORMAT_GROUP &&
	    held->with_group < held->stamped_samples)
		ignored(stage, "a group with :S", "samples lack the counts of its members");
}

static void check_call_graph(struct stage *stage, const struct plan *plan,
			     const struct recording *held)
{
	const char *graph = option(plan, "call-graph"), *comma = graph ? strchr(graph, ',') : NULL;
	u64 dump = comma ? roundup(strtoul(comma + 1, NULL, 0), sizeof(u64)) : DEFAULT_STACK_DUMP;

	if (!graph)
		return;
	if (held->with_callchain < held->stamped_samples)
		ignored(stage, "--call-graph", "samples lack their call chain");
	if (!starts_with(graph, "dwarf")) {
		if (held->attr.exclude_callchain_user && !option(plan, "kernel-callchains"))
			ignored(stage, "--call-graph", "the chains leave the user's frames out");
	} else if (held->with_stack < held->stamped_samples) {
		ignored(stage, "--call-graph dwarf", "samples lack their stack");
	} else if (held->attr.sample_stack_user != dump && !plan__mentions(plan, "stack-size=")) {
		ignored(stage, "--call-graph dwarf", "another amount of stack was taken");
	}
}

void perf_promises__check(struct stage *stage, const struct plan *plan,
			  const struct recording *held)
{
	const char *level = option(plan, "compression-level");

	if (held->unreadable || !held->stamped_samples || stage->scenario->inject)
		return;
	if (level && !streq(level, "0") && !held->records[PERFDATA_COMPRESSED] &&
	    !held->records[PERFDATA_COMPRESSED2])
		ignored(stage, "-z", "nothing is compressed");
	if (option(plan, "threads") && !held->directory)
		ignored(stage, "--threads", "the recording is not a directory");
	check_sampling(stage, plan, held);
	check_call_graph(stage, plan, held);
	check_max_size(stage, plan, held);
}
