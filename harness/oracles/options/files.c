// SPDX-License-Identifier: GPL-2.0-only
/*
 * ignored-option. The law is judged by what a recording says of itself, so it holds
 * even if the recorder did something other than it was told. This holds the recording
 * against what its options promise.
 */
#include "oracles/stamps/checker.h"
#include "verdict/ending.h"

static void check_early_files(const struct accounting *accounting, struct result *result)
{
	const struct promises *promised = &accounting->evidence->promises;
	bool any = false, after_full = true, last_was_full = false;
	struct finding *finding;

	for (size_t i = 0; i + 1 < accounting->evidence->source.len; i++) {
		bool full = accounting->summaries[i].bytes >= promised->file_bytes;

		any |= !full;
		after_full &= full || last_was_full;
		last_was_full = full;
	}
	if (!any || !promised->file_size || promised->files_end_early)
		return;
	finding = result__find_ignored(result, promised->file_size,
				       "a file was ended before it had that size");
	facts__flag(&finding->facts, FACT_TOO_EARLY, true);
	facts__flag(&finding->facts, FACT_AFTER_FULL_FILE, after_full);
}

/* The pass over the rings that reaches a size is finished, and the last file gets the last pass
 * too. */
static bool overshoots(const struct terms *terms, u64 bytes, u64 size)
{
	return terms->ring_bytes && !terms->overwrite &&
	       bytes > size + 2 * terms->ring_bytes * terms->rings;
}

static void check_sizes(const struct evidence *evidence, const struct summary *held,
			struct result *result)
{
	const struct promises *promised = &evidence->promises;
	const struct ending *ending = &evidence->ending;

	if (promised->file_size &&
	    overshoots(&evidence->terms, held->sample_bytes, promised->file_bytes))
		result__find_ignored(result, promised->file_size, "a file went on past that size");

	if (!promised->size_limit || held->unreadable || !held->stamped_samples)
		return;
	if (ending->asked && !ending__was_abrupt(evidence) &&
	    overshoots(&evidence->terms, held->sample_bytes, promised->limit_bytes))
		result__find_ignored(result, promised->size_limit, "the recorder went on past it");
	if (!ending->asked && !ending->may_fail && held->bytes < promised->limit_bytes)
		result__find_ignored(result, promised->size_limit,
				     "the recorder stopped before it had written that much");
}

static void check_sampling(const struct evidence *evidence, const struct summary *held,
			   struct result *result)
{
	const struct promises *promised = &evidence->promises;
	const struct perf_event_attr *attr = &held->attr;

	if (promised->clock && !attr->use_clockid)
		result__find_ignored(result, promised->clock, "the events use the default clock");
	else if (promised->clock && promised->clock_id >= 0 && attr->clockid != promised->clock_id)
		result__find_ignored(result, promised->clock, "the events use another clock");
	if (promised->period && !attr->freq && attr->sample_period != evidence->terms.period)
		result__find_ignored(result, promised->period, "the events have another period");
	if (promised->group_counts && attr->sample_type & PERF_SAMPLE_READ &&
	    attr->read_format & PERF_FORMAT_GROUP && held->with_group < held->stamped_samples)
		result__find_ignored(result, promised->group_counts,
				     "samples lack the counts of its members");
}

static void check_call_graph(const struct promises *promised, const struct summary *held,
			     struct result *result)
{
	if (promised->call_chain && held->with_callchain < held->stamped_samples)
		result__find_ignored(result, promised->call_chain, "samples lack their call chain");
	if (promised->call_chain && promised->user_frames && held->attr.exclude_callchain_user)
		result__find_ignored(result, promised->call_chain,
				     "the chains leave the user's frames out");
	if (promised->stack && held->with_stack < held->stamped_samples)
		result__find_ignored(result, promised->stack, "samples lack their stack");
	else if (promised->stack && promised->stack_bytes &&
		 held->attr.sample_stack_user != promised->stack_bytes)
		result__find_ignored(result, promised->stack, "another amount of stack was taken");
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	const struct promises *promised = &evidence->promises;

	/* A copy of the recording makes no promises. */
	if (evidence->scenario.inject || !accounting->summaries)
		return;
	check_early_files(accounting, result);
	for (size_t i = 0; i < evidence->source.len; i++) {
		const struct summary *held = &accounting->summaries[i];

		check_sizes(evidence, held, result);
		if (held->unreadable || !held->stamped_samples)
			continue;
		if (promised->compression && !held->compressed)
			result__find_ignored(result, promised->compression,
					     "nothing is compressed");
		if (promised->directory && !held->directory)
			result__find_ignored(result, promised->directory,
					     "the recording is not a directory");
		check_sampling(evidence, held, result);
		check_call_graph(promised, held, result);
	}
}

static const struct checker promises = { .finish = finish };
REGISTER(checker, promises);
