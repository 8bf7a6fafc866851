// SPDX-License-Identifier: GPL-2.0-only
/*
 * wrong-header, wrong-total and ignored-option: what perf record says of its recording, in
 * the header and as it ends, against the recording itself.
 */
#include "formats/perfdata/features.h"
#include "oracles/stamps/checker.h"
#include "verdict/ending.h"

/* Half of the last digit that perf prints of a size in megabytes. */
#define ROUNDING_BYTES 525
/* perf divides in single precision, and rounds to a whole number. */
#define RATIO_ROUNDING 0.501

struct survey {
	struct features features;
	u64 packed, unpacked;
	bool untimed;
	bool has_first, has_last; /* a sample has that time */
	bool branches, clocks;	  /* some event has */
	bool shares_clock;	  /* with the header, some event does */
};

static void take_survey(struct survey *survey, const char *path, bool compressed)
{
	const struct features *features = &survey->features;
	struct perfdata *reader = perfdata__open(path);
	const struct perfdata_record *record;
	const struct perfdata_event *event;

	if (!reader)
		return;
	perfdata__want_features(reader, &survey->features);
	while ((record = perfdata__next(reader)) && (compressed || features->first_time)) {
		if (record->compressed)
			survey->unpacked += record->size;
		else if (record->type == PERFDATA_COMPRESSED ||
			 record->type == PERFDATA_COMPRESSED2)
			survey->packed += record->size;
		survey->has_first |= record->time == features->first_time;
		survey->has_last |= record->time == features->last_time;
	}
	for (unsigned int i = 0; (event = perfdata__event(reader, i)); i++) {
		survey->branches |= !!(event->attr.sample_type & PERF_SAMPLE_BRANCH_STACK);
		survey->clocks |= event->attr.use_clockid;
		survey->shares_clock |=
			event->attr.use_clockid && event->attr.clockid == features->clock;
	}
	perfdata__close(reader);
}

static void find_wrong(struct result *result, const char *wrong, const char *how)
{
	struct finding *finding = result__find(result, KIND_WRONG_HEADER, "the header %s", how);

	facts__text(&finding->facts, FACT_WRONG, wrong);
}

static void check_sections(const struct survey *survey, const struct promises *promised,
			   struct result *result)
{
	const struct {
		const char *about;
		unsigned int bit;
		bool must, may;
	} sections[] = {
		{ "the host", ABI_FEATURE_HOSTNAME, true, true },
		{ "the kernel", ABI_FEATURE_OSRELEASE, true, true },
		{ "perf's version", ABI_FEATURE_VERSION, true, true },
		{ "the architecture", ABI_FEATURE_ARCH, true, true },
		{ "the CPUs", ABI_FEATURE_NRCPUS, true, true },
		{ "the command line", ABI_FEATURE_CMDLINE, true, true },
		{ "the events' names", ABI_FEATURE_EVENT_DESC, true, true },
		{ "groups", ABI_FEATURE_GROUP_DESC, promised->groups, true },
		{ "counting", ABI_FEATURE_STAT, false, false },
		{ "branches", ABI_FEATURE_BRANCH_STACK, false, survey->branches },
		{ "the clock", ABI_FEATURE_CLOCK_DATA, promised->clock, survey->clocks },
		{ "compression", ABI_FEATURE_COMPRESSED, survey->packed,
		  survey->packed || promised->compression },
	};

	if (survey->features.malformed)
		find_wrong(result, "sections",
			   text__keepf("has a garbled section, that of feature %d",
				       __builtin_ctzll(survey->features.malformed)));
	for (size_t i = 0; i < ARRAY_SIZE(sections); i++) {
		bool has = features__have(&survey->features, sections[i].bit);

		if (has ? !sections[i].may : sections[i].must)
			find_wrong(result, "sections",
				   text__keepf("%s section on %s",
					       has ? "has a needless" : "lacks its",
					       sections[i].about));
	}
}

/* Readers turn the time of a sample into a time of day with these. Either clock may be set. */
static void check_clock(const struct survey *survey, struct result *result)
{
	const struct features *features = &survey->features;

	if (!survey->clocks || !features__have(features, ABI_FEATURE_CLOCK_DATA))
		return;
	if (!survey->shares_clock)
		find_wrong(result, "clock", "names a clock that no event uses");
	if (!features->time_of_day || !features->clock_time)
		find_wrong(result, "clock", "does not tie its clock to the time of day");
}

static void check_build_ids(const struct features *features, const struct evidence *evidence,
			    struct result *result)
{
	const struct promises *promised = &evidence->promises;

	if (promised->no_build_ids && features__have(features, ABI_FEATURE_BUILD_ID))
		result__find_ignored(result, promised->no_build_ids,
				     "the header has a table of build ids");
	vec_for_each(segment, &evidence->segment) {
		if (promised->all_build_ids && segment->has_build_id &&
		    !evidence->messages.maps_timed_out &&
		    !strv__has(&features->strings[ABI_FEATURE_BUILD_ID], segment->path))
			result__find_ignored(result, promised->all_build_ids,
					     "an object that was mapped is not listed");
	}
}

/* In a series, these figures run on from file to file. */
static void check_figures(const struct survey *survey, const struct promises *promised,
			  struct result *result)
{
	const struct features *features = &survey->features;
	double ratio = (double)survey->unpacked / (double)MAX(survey->packed, 1);
	bool is_complete = add_capped(result->recorded, result->reported_lost) >= result->emitted;

	if (promised->time_bounds && !features->last_time)
		result__find_ignored(result, promised->time_bounds, "the header has no times");
	if (features->first_time && !survey->untimed &&
	    (!survey->has_first || !survey->has_last || features->first_time > features->last_time))
		find_wrong(result, "times",
			   "has times of a first and a last sample that are not so");
	/* What a compressor held back is in perf's count, and not in ours. */
	if (survey->packed &&
	    (features->compression_ratio < ratio - RATIO_ROUNDING ||
	     (is_complete && features->compression_ratio > ratio + RATIO_ROUNDING)))
		find_wrong(result, "ratio",
			   text__keepf("gives a compression ratio of %u, and the records have %.2f",
				       features->compression_ratio, ratio));
}

static void check_file(const struct accounting *accounting, size_t index, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	const struct promises *promised = &evidence->promises;
	char *path __free = xasprintf("%s/%s", evidence->dir, evidence->source.at[index].path);
	bool is_alone = !evidence->messages.files_finished && evidence->source.len == 1;
	struct survey survey = { .untimed = accounting->summaries[index].untimed };

	take_survey(&survey, path, is_alone && accounting->summaries[index].compressed);
	survey.packed = MAX(survey.packed, accounting->summaries[index].compressed);
	check_sections(&survey, promised, result);
	check_clock(&survey, result);
	check_build_ids(&survey.features, evidence, result);
	if (promised->level && survey.packed &&
	    survey.features.compression_level != promised->level)
		result__find_ignored(result, "-z", "the header has another level");
	if (is_alone)
		check_figures(&survey, promised, result);
	features__free(&survey.features);
}

static void find_claim(struct result *result, const char *what, u64 said, const char *truth)
{
	struct finding *finding =
		result__find(result, KIND_WRONG_TOTAL,
			     "the recorder sums up with %" PRIu64 " %s, but %s", said, what, truth);

	facts__text(&finding->facts, FACT_READER, "recorder");
	facts__text(&finding->facts, FACT_WRONG, what);
}

static void check_claims(const struct claims *claims, const struct summary *held,
			 struct result *result)
{
	u64 samples = held->records[PERF_RECORD_SAMPLE];

	/* It may leave out what describes the records. */
	if (claims->has_bytes && (claims->bytes + ROUNDING_BYTES < held->sample_bytes ||
				  claims->bytes > held->bytes + ROUNDING_BYTES))
		find_claim(result, "bytes", claims->bytes,
			   text__keepf("it wrote %" PRIu64 ", of which the samples have %" PRIu64,
				       held->bytes, held->sample_bytes));
	/* It counts a sample with counts once for each member that has gone up. */
	if (claims->samples && claims->samples != samples && !held->reads_counts)
		find_claim(result, "samples", claims->samples,
			   text__keepf("it wrote %" PRIu64, samples));
	if (claims->has_wakeups && !claims->wakeups)
		find_claim(result, "wake-ups", 0, "it answered on its control channel");
}

static void require_records(const struct accounting *accounting, const char *option, u32 type,
			    struct result *result)
{
	u64 records = 0;

	for (size_t i = 0; i < accounting->evidence->source.len; i++)
		records += accounting->summaries[i].records[type];
	if (option && !records)
		result__find_ignored(result, option, "those that exist are not described");
}

static void finish(void *state, const struct accounting *accounting, struct result *result)
{
	const struct evidence *evidence = accounting->evidence;
	const struct promises *promised = &evidence->promises;
	const struct source *last = &accounting->source;

	if (!promised->true_header || !accounting->whole || !accounting->summaries ||
	    !accounting->recorded || evidence->scenario.inject || evidence->scenario.duration ||
	    !ending__went_well(evidence) || ending__gave_up(evidence))
		return;
	for (size_t i = 0; i < evidence->source.len; i++) {
		if (!accounting->summaries[i].pipe)
			check_file(accounting, i, result);
		if (promised->no_compression && accounting->summaries[i].compressed)
			result__find_ignored(result, promised->no_compression, "it is compressed");
	}
	if (evidence->source.len == 1)
		check_claims(&evidence->claims, accounting->summaries, result);
	require_records(accounting, promised->cgroups, PERF_RECORD_CGROUP, result);
	if (last->sideband)
		require_records(accounting, promised->namespaces, PERF_RECORD_NAMESPACES, result);
}

static const struct checker header = { .finish = finish };
REGISTER(checker, header);
