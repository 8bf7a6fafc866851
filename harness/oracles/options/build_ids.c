// SPDX-License-Identifier: GPL-2.0-only
/* What options promise of the table of build ids in the header, and of the cache. */
#include "oracles/options/options.h"

/* NULL, or what tells perf to collect none. */
static const char *forbids_collecting(const struct inquiry *inquiry)
{
	if (inquiry__given(inquiry, "no-buildid"))
		return "-B";
	if (streq(inquiry__configured(inquiry, "record.build-id"), "skip") &&
	    !inquiry__is_negated(inquiry, "no-buildid"))
		return "record.build-id=skip";
	return NULL;
}

static const char *forbids_caching(const struct inquiry *inquiry)
{
	if (inquiry__given(inquiry, "no-buildid-cache"))
		return "-N";
	if (streq(inquiry__configured(inquiry, "record.build-id"), "no-cache"))
		return "record.build-id=no-cache";
	if (!forbids_collecting(inquiry) && inquiry__given(inquiry, "switch-output"))
		return "--switch-output";
	return forbids_collecting(inquiry);
}

/* Whether it goes through its recording as it ends, in every version. */
static bool reads_back(const struct inquiry *inquiry)
{
	return !forbids_collecting(inquiry) && !inquiry__given(inquiry, "buildid-mmap") &&
	       !streq(inquiry__configured(inquiry, "record.build-id"), "mmap") &&
	       !inquiry__given(inquiry, "compression-level") &&
	       !inquiry__given(inquiry, "switch-output") && !inquiry->evidence->terms.to_pipe;
}

/* The header that must have the table, which the times come with; or NULL. */
static const struct features *find_table(const struct inquiry *inquiry, const char *option)
{
	if (!inquiry__given(inquiry, option) || !reads_back(inquiry) || !header__is_due(inquiry) ||
	    !(inquiry->abilities->lists_build_ids || inquiry__is_negated(inquiry, "buildid-mmap")))
		return NULL;
	return inquiry->judge->summaries->pipe ? NULL : &inquiry->judge->summaries->features;
}

bool build_ids__check_times(const struct inquiry *inquiry)
{
	const struct features *features = find_table(inquiry, "timestamp-boundary");

	if (features && !features->last_time)
		inquiry__ignored(inquiry, "--timestamp-boundary", "the header has no times");
	return features;
}

bool build_ids__check_all(const struct inquiry *inquiry)
{
	const mapped_object_list *objects = evidence__all(inquiry->evidence, mapped_object);
	const struct features *features = find_table(inquiry, "buildid-all");

	if (!features || inquiry->evidence->messages.maps_timed_out)
		return false;
	vec_for_each(object, objects) {
		if (!strv__has(&features->strings[ABI_FEATURE_BUILD_ID], object->path))
			inquiry__ignored(inquiry, "--buildid-all",
					 "an object that was mapped is not listed");
	}
	return objects->len;
}

void build_ids__check(const struct inquiry *inquiry)
{
	const char *no_table = inquiry__given(inquiry, "buildid-mmap") ?
				       "--buildid-mmap" :
				       forbids_collecting(inquiry);

	if (inquiry->tool != RECORD)
		return;
	for (size_t i = 0; no_table && i < inquiry->evidence->source.len; i++) {
		const struct summary *summaries = inquiry->judge->summaries;

		if (summaries && !summaries[i].pipe &&
		    features__have(&summaries[i].features, ABI_FEATURE_BUILD_ID) &&
		    header__is_due(inquiry))
			inquiry__ignored(inquiry, no_table, "the header has a table of build ids");
	}
	if (inquiry__is_negated(inquiry, "no-buildid") ||
	    inquiry__is_negated(inquiry, "no-buildid-cache") ||
	    inquiry__configured(inquiry, "buildid.dir"))
		return;
	if (forbids_caching(inquiry))
		process__check_effect(inquiry, "cached-ids", forbids_caching(inquiry),
				      "caches of build ids", 0, 0);
	else if (reads_back(inquiry) && inquiry__said(inquiry, "Captured and wrote "))
		process__check_effect(inquiry, "cache", "neither -B nor -N", "caches of build ids",
				      1, 1);
}
