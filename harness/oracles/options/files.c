// SPDX-License-Identifier: GPL-2.0-only
/* What options promise of the output: its form, its size, and what it holds. */
#include "oracles/options/options.h"
#include "verdict/ending.h"

#define MOST_LEVEL 22

/* NOLINTBEGIN(bugprone-macro-parentheses): declares its first argument */
/* A copy of the recording makes no promises. */
#define for_each_file(held, inquiry)                                                            \
	for (const struct summary *held =                                                       \
		     (inquiry)->evidence->scenario.inject ? NULL : (inquiry)->judge->summaries; \
	     held && held < (inquiry)->judge->summaries + (inquiry)->evidence->source.len; held++)
/* NOLINTEND(bugprone-macro-parentheses) */

static bool has_samples(const struct inquiry *inquiry, const struct summary *held)
{
	return !held->unreadable && held->records[PERF_RECORD_SAMPLE] &&
	       !inquiry->evidence->source.at[held - inquiry->judge->summaries].untapped;
}

bool files__check_compression(const struct inquiry *inquiry)
{
	const char *given = inquiry__given(inquiry, "compression-level");
	u64 level = 1;
	bool has_level = given && (!*given || text__to_u64(given, &level));

	for_each_file(held, inquiry) {
		if (given && level && has_samples(inquiry, held) && !held->compressed)
			inquiry__ignored(inquiry, "-z", "nothing is compressed");
		if (!held->compressed || !header__is_due(inquiry))
			continue;
		if (!given)
			inquiry__ignored(inquiry, "--no-compression-level", "it is compressed");
		else if (has_level && !held->pipe &&
			 held->features.compression_level != MIN(MAX(level, 1), MOST_LEVEL))
			inquiry__ignored(inquiry, "-z", "the header has another level");
	}
	return true;
}

bool files__check_directory(const struct inquiry *inquiry)
{
	for_each_file(held, inquiry) {
		if (inquiry__given(inquiry, "threads") && has_samples(inquiry, held) &&
		    !held->directory)
			inquiry__ignored(inquiry, "--threads", "the recording is not a directory");
	}
	return true;
}

/* The pass over the rings that reaches a size is finished, and the last file gets one more. */
static bool overshoots(const struct terms *terms, u64 bytes, u64 size)
{
	return terms->ring_bytes && !terms->overwrite &&
	       bytes > size + 2 * terms->ring_bytes * terms->rings;
}

bool files__check_series(const struct inquiry *inquiry)
{
	const struct evidence *evidence = inquiry->evidence;
	u64 size = text__to_bytes(inquiry__given(inquiry, "switch-output"));

	for_each_file(held, inquiry) {
		if (held->bytes < size &&
		    held + 1 < inquiry->judge->summaries + evidence->source.len &&
		    !inquiry__given(inquiry, "switch-output-event"))
			inquiry__ignored(inquiry, "--switch-output",
					 "a file was ended before it had that size");
		if (size && overshoots(&evidence->terms, held->sample_bytes, size))
			inquiry__ignored(inquiry, "--switch-output",
					 "a file went on past that size");
	}
	return true;
}

bool files__check_kept(const struct inquiry *inquiry)
{
	const kept_files_list *counts = evidence__all(inquiry->evidence, kept_files);
	u64 most = strtoul(inquiry__given(inquiry, "switch-max-files") ?: "", NULL, 10);

	vec_for_each(count, counts) {
		u64 due = MIN(count->finished, most);
		const char *how =
			violations__of_range("files that it keeps", due, count->kept, due);

		if (how)
			inquiry__ignored(inquiry, "--switch-max-files", how);
	}
	return counts->len;
}

bool files__check_limit(const struct inquiry *inquiry)
{
	const struct evidence *evidence = inquiry->evidence;
	const struct ending *ending = &evidence->ending;
	u64 limit = inquiry__given(inquiry, "switch-output") ? 0 : evidence->terms.limit_bytes;

	for_each_file(held, inquiry) {
		if (!limit || !has_samples(inquiry, held))
			continue;
		if (ending->asked && !ending__was_abrupt(evidence) &&
		    overshoots(&evidence->terms, held->sample_bytes, limit))
			inquiry__ignored(inquiry, "--max-size", "the recorder went on past it");
		if (!ending->asked && !ending->may_fail && held->bytes < limit)
			inquiry__ignored(inquiry, "--max-size",
					 "the recorder stopped before it had written that much");
	}
	return true;
}

static void require_records(const struct inquiry *inquiry, const char *option, u32 type)
{
	u64 records = 0;

	for_each_file(held, inquiry)
		records += held->records[type];
	if (!records && header__is_due(inquiry) && inquiry__given(inquiry, option + strlen("--")) &&
	    streq(inquiry__given(inquiry, "synth") ?: "all", "all"))
		inquiry__ignored(inquiry, option, "those that exist are not described");
}

/* It finds none where no cgroup file system is mounted, and says so. */
bool files__check_cgroups(const struct inquiry *inquiry)
{
	if (!inquiry__said(inquiry, "Couldn't synthesize cgroup"))
		require_records(inquiry, "--all-cgroups", PERF_RECORD_CGROUP);
	return true;
}

bool files__check_namespaces(const struct inquiry *inquiry)
{
	if (inquiry->judge->source.sideband)
		require_records(inquiry, "--namespaces", PERF_RECORD_NAMESPACES);
	return true;
}

/* All zeros unless perf stat was given that option, and has shown the stamped event. */
static struct counts_shown shown_under(const struct inquiry *inquiry, const char *option)
{
	const struct judge *judge = inquiry->judge;

	return judge->whole && judge->summaries && inquiry__given(inquiry, option) ?
		       judge->summaries->counts :
		       (struct counts_shown){};
}

bool counts__check_json(const struct inquiry *inquiry)
{
	struct counts_shown shown = shown_under(inquiry, "json-output");

	if (shown.json_lines < shown.lines)
		inquiry__ignored(inquiry, "-j", "the counts are not in JSON");
	return true;
}

bool counts__check_intervals(const struct inquiry *inquiry)
{
	struct counts_shown shown = shown_under(inquiry, "interval-print");

	if (shown.lines && shown.time <= 0 &&
	    !streq(inquiry__given(inquiry, "interval-print"), "0"))
		inquiry__ignored(inquiry, "-I", "no interval is shown");
	return true;
}

bool counts__check_threads(const struct inquiry *inquiry)
{
	struct counts_shown shown = shown_under(inquiry, "per-thread");

	if (shown.lines && !shown.thread_lines)
		inquiry__ignored(inquiry, "--per-thread", "no thread is shown");
	return true;
}
