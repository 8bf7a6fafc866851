// SPDX-License-Identifier: GPL-2.0-only
/* What perf record says of its recording, in the header and as it ends, against the recording. */
#include "base/version.h"
#include "oracles/options/options.h"
#include "verdict/ending.h"

/* Half of the last digit that perf prints of a size in megabytes. */
#define ROUNDING_BYTES 525
/* perf divides in single precision, and rounds to a whole number. */
#define RATIO_ROUNDING 0.501
/* perf reads the time of day in whole microseconds. */
#define DAY_ROUNDING_NS 1000

void header__take_record(void *state, const struct decoding *file,
			 const struct perfdata_record *record)
{
	struct survey *survey = &((struct inquiry *)state)->surveys[file->index];
	const struct features *features = &file->summary->features;

	if (record->compressed)
		survey->unpacked += record->size;
	else if (record->type == PERFDATA_COMPRESSED || record->type == PERFDATA_COMPRESSED2)
		survey->packed += record->size;
	if (!features->first_time || record->type != PERF_RECORD_SAMPLE)
		return;
	survey->first = survey->first ?: record->time;
	survey->last = record->time;
	survey->has_first |= record->time == features->first_time;
	survey->has_last |= record->time == features->last_time;
}

void header__take_events(struct inquiry *inquiry, const struct decoding *file)
{
	struct survey *survey = &inquiry->surveys[file->index];
	const struct perfdata_event *event;

	for (unsigned int i = 0; (event = perfdata__event(file->reader, i)); i++) {
		survey->branches |= !!(event->attr.sample_type & PERF_SAMPLE_BRANCH_STACK);
		survey->clocks |= event->attr.use_clockid;
		survey->shares_clock |= event->attr.use_clockid &&
					event->attr.clockid == file->summary->features.clock;
	}
}

bool header__is_due(const struct inquiry *inquiry)
{
	const struct evidence *evidence = inquiry->evidence;
	const struct judge *judge = inquiry->judge;
	u64 samples = 0;

	for (size_t i = 0; judge->summaries && i < evidence->source.len; i++) {
		if (!evidence->source.at[i].path || evidence->source.at[i].untapped)
			return false;
		samples += judge->summaries[i].records[PERF_RECORD_SAMPLE];
	}
	return inquiry->is_plain && judge->whole && samples && !evidence->scenario.inject &&
	       !evidence->scenario.duration &&
	       (inquiry->tool == WATCHED ?
			!evidence->messages.error :
			ending__went_well(evidence) && !ending__gave_up(evidence));
}

/* In a series, the header's figures run on from file to file. */
static bool is_alone(const struct inquiry *inquiry)
{
	return !inquiry->evidence->messages.files_finished && inquiry->evidence->source.len == 1;
}

static void find_wrong(struct result *result, const char *wrong, const char *how)
{
	struct finding *finding = result__find(result, KIND_WRONG_HEADER, "the header %s", how);

	facts__text(&finding->facts, FACT_WRONG, wrong);
}

static void check_sections(const struct inquiry *inquiry, const struct survey *survey,
			   const struct summary *held)
{
	struct result *result = inquiry->result;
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
		{ "groups", ABI_FEATURE_GROUP_DESC, inquiry->has_group, true },
		{ "counting", ABI_FEATURE_STAT, false, false },
		{ "branches", ABI_FEATURE_BRANCH_STACK, false, survey->branches },
		{ "the clock", ABI_FEATURE_CLOCK_DATA, inquiry__given(inquiry, "clockid"),
		  survey->clocks },
		{ "compression", ABI_FEATURE_COMPRESSED, held->compressed,
		  held->compressed || inquiry__given(inquiry, "compression-level") },
	};

	if (held->features.malformed)
		find_wrong(result, "sections",
			   text__keepf("has a garbled section, that of feature %d",
				       __builtin_ctzll(held->features.malformed)));
	for (size_t i = 0; i < ARRAY_SIZE(sections); i++) {
		bool has = features__have(&held->features, sections[i].bit);

		if (has ? !sections[i].may : sections[i].must)
			find_wrong(result, "sections",
				   text__keepf("%s section on %s",
					       has ? "has a needless" : "lacks its",
					       sections[i].about));
	}
}

/* If the time of day was set meanwhile, its readings and those of the steady clock part by as much.
 */
static bool is_during_run(const struct evidence *evidence, u64 day)
{
	const clocks_list *read = evidence__all(evidence, clocks);
	u64 passed;

	if (read->len < 2)
		return true;
	passed = read->at[1].monotonic - read->at[0].monotonic;
	return day + DAY_ROUNDING_NS >= MIN(read->at[0].day, read->at[1].day - passed) &&
	       day <= MAX(read->at[1].day, read->at[0].day + passed);
}

/* Readers turn the time of a sample into a time of day with these. */
static void check_clock(const struct inquiry *inquiry, const struct survey *survey,
			const struct features *features)
{
	if (!survey->clocks || !features__have(features, ABI_FEATURE_CLOCK_DATA))
		return;
	if (!survey->shares_clock)
		find_wrong(inquiry->result, "clock", "names a clock that no event uses");
	if (!features->time_of_day || !features->clock_time)
		find_wrong(inquiry->result, "clock", "does not tie its clock to the time of day");
	else if (!is_during_run(inquiry->evidence, features->time_of_day))
		find_wrong(inquiry->result, "clock",
			   "ties its clock to a time of day at which the recorder did not run");
}

/*
 * perf sorts the samples that it has read so far, so a late one can lie outside its times. The one
 * that it reads first cannot, nor the one that it reads last, unless it passes some over.
 */
static bool has_true_times(const struct survey *survey, const struct summary *held)
{
	const struct features *features = &held->features;

	if (!survey->has_first || !survey->has_last || features->first_time > features->last_time)
		return false;
	return held->directory || held->reads_counts ||
	       held->records[PERFDATA_CALLCHAIN_DEFERRED] ||
	       (features->first_time <= survey->first && features->last_time >= survey->last);
}

static void check_figures(const struct survey *survey, const struct summary *held,
			  struct result *result)
{
	const struct features *features = &held->features;
	double ratio = (double)survey->unpacked / (double)MAX(survey->packed, 1);
	/* What a compressor held back is in perf's count, and not in ours. */
	bool is_complete = result->recorded &&
			   add_capped(result->recorded, result->reported_lost) >= result->emitted;

	if (features->first_time && !held->untimed && !has_true_times(survey, held))
		find_wrong(result, "times",
			   "has times of a first and a last sample that are not so");
	if (survey->packed &&
	    (features->compression_ratio < ratio - RATIO_ROUNDING ||
	     (is_complete && features->compression_ratio > ratio + RATIO_ROUNDING)))
		find_wrong(result, "ratio",
			   text__keepf("gives a compression ratio of %u, and the records have %.2f",
				       features->compression_ratio, ratio));
}

static void find_claim(struct result *result, const char *what, u64 said, const char *truth)
{
	struct finding *finding =
		result__find(result, KIND_WRONG_TOTAL, "the recorder sums up with %lu %s, but %s",
			     said, what, truth);

	facts__text(&finding->facts, FACT_READER, "recorder");
	facts__text(&finding->facts, FACT_WRONG, what);
}

/* "Woken up 3 times to write data" and "Captured and wrote 0.512 MB PATH (6000 samples)". */
static void check_summing_up(const struct inquiry *inquiry, const struct summary *held)
{
	const char *size = inquiry__said(inquiry, "[ perf record: Captured and wrote ");
	const char *wakeups = inquiry__said(inquiry, "[ perf record: Woken up ");
	char *count __free = text__grep(size, " [(][0-9]+ samples[)](,.*)? ]$");
	u64 bytes = size ? (u64)(strtod(size, NULL) * (1 << 20)) : 0, samples = 0;
	/* Before 6.12, a perf that keeps no count of what it writes to a pipe gives 0. */
	bool has_bytes = size && (!held->pipe || bytes ||
				  version__at_least(inquiry->evidence->subject.version, "6.12"));

	if (count) {
		*strstr(count, " samples)") = '\0';
		samples = strrchr(count, '(') ? strtoul(strrchr(count, '(') + 1, NULL, 10) : 0;
	}
	/* It may leave out what describes the records. */
	if (has_bytes &&
	    (bytes + ROUNDING_BYTES < held->sample_bytes || bytes > held->bytes + ROUNDING_BYTES))
		find_claim(inquiry->result, "bytes", bytes,
			   text__keepf("it wrote %lu, of which the samples have %lu", held->bytes,
				       held->sample_bytes));
	/* It counts a sample with counts once for each member that has gone up. */
	if (samples && samples != held->records[PERF_RECORD_SAMPLE] && !held->reads_counts)
		find_claim(inquiry->result, "samples", samples,
			   text__keepf("it wrote %lu", held->records[PERF_RECORD_SAMPLE]));
	/* It is woken for each ping. */
	if (wakeups && inquiry->abilities->takes_pings && !strtoul(wakeups, NULL, 10))
		find_claim(inquiry->result, "wake-ups", 0, "it answered on its control channel");
}

void header__check(const struct inquiry *inquiry)
{
	if (!header__is_due(inquiry))
		return;
	for (size_t i = 0; i < inquiry->evidence->source.len; i++) {
		const struct summary *held = &inquiry->judge->summaries[i];

		if (held->pipe)
			continue;
		check_sections(inquiry, &inquiry->surveys[i], held);
		check_clock(inquiry, &inquiry->surveys[i], &held->features);
		if (is_alone(inquiry))
			check_figures(&inquiry->surveys[i], held, inquiry->result);
	}
	/* A user's script may have changed the file since. */
	if (inquiry->tool == RECORD && inquiry->evidence->source.len == 1 &&
	    !inquiry__given(inquiry, "switch-output"))
		check_summing_up(inquiry, inquiry->judge->summaries);
}
