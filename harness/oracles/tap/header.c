// SPDX-License-Identifier: GPL-2.0-only
/* A recording's header, against what the recorder was seen to ask of the kernel, and to be told. */
#include "oracles/tap/account.h"

#include "oracles/tap/observations.h"
#include "verdict/judge.h"

/* The first byte that differs, of those that both know; or -1. */
static int compare_attr(const char *hex, const struct perf_event_attr *attr)
{
	for (size_t i = 0; i < sizeof(*attr) && hex[2 * i] && hex[2 * i + 1]; i++) {
		const char digits[] = { hex[2 * i], hex[2 * i + 1], '\0' };

		if (strtoul(digits, NULL, 16) != ((const u8 *)attr)[i])
			return (int)i;
	}
	return -1;
}

/* NULL if the header has the event as it was opened. It need not list an id that is never read. */
static const char *compare_event(const struct perfdata *reader, const struct recorded_event *opened)
{
	const struct perfdata_event *event = perfdata__event_of_id(reader, opened->id);
	int differs = event ? compare_attr(opened->attr, &event->attr) : -1;

	if (differs >= 0)
		return text__keepf(
			"gives event %u other attributes than it was opened with, from their byte %d on",
			event->index, differs);
	if (event)
		return NULL;
	for (unsigned int i = 0; (event = perfdata__event(reader, i)); i++) {
		if (compare_attr(opened->attr, &event->attr) >= 0)
			continue;
		return opened->id && event->attr.read_format & PERF_FORMAT_ID ?
			       text__keepf("lacks the id %lu of event %u", opened->id, i) :
			       NULL;
	}
	return "has no event with the attributes that the recorder opened one with";
}

/* Where there is no PMU, a library between the recorder and the kernel can simulate one. */
static bool stands_in_for_pmu(const struct perfdata *reader, const struct recorded_event *opened)
{
	const struct perfdata_event *event = perfdata__event_of_id(reader, opened->id);
	const char *software = "01000000"; /* PERF_TYPE_SOFTWARE, as an attribute begins */

	return event && starts_with(opened->attr, software) &&
	       (event->attr.type == PERF_TYPE_HARDWARE || event->attr.type == PERF_TYPE_RAW);
}

static const char *truth_of(const struct evidence *evidence, const char *name)
{
	vec_for_each(feature, evidence__all(evidence, feature)) {
		if (streq(feature->name, name))
			return feature->value;
	}
	return streq(name, "perf version") ? evidence->subject.version : NULL;
}

/* perf puts its own path first and can rename its command, and splits some words where they lie. */
static const char *compare_command_line(const char *truth, const struct strv *stored)
{
	struct strv words __strv = {};

	strv__split(&words, truth);
	for (size_t i = 2; truth && i < stored->len; i++) {
		if (!strv__has(&words, stored->at[i]))
			return text__keepf("has the word '%.100s', which its command line had not",
					   stored->at[i]);
	}
	return NULL;
}

static const char *compare_features(const struct evidence *evidence,
				    const struct features *features)
{
	static const struct {
		unsigned int bit;
		const char *name;
	} required[] = {
		{ ABI_FEATURE_HOSTNAME, "hostname" },	 { ABI_FEATURE_OSRELEASE, "os release" },
		{ ABI_FEATURE_VERSION, "perf version" }, { ABI_FEATURE_ARCH, "arch" },
		{ ABI_FEATURE_NRCPUS, "nrcpus" },	 { ABI_FEATURE_CMDLINE, "command line" },
		{ ABI_FEATURE_EVENT_DESC, "events" },
	};

	if (features->malformed)
		return text__keepf("has a garbled section, that of feature %d",
				   __builtin_ctzll(features->malformed));
	for (size_t i = 0; i < ARRAY_SIZE(required); i++) {
		const struct strv *stored = &features->strings[required[i].bit];
		const char *truth = truth_of(evidence, required[i].name);

		if (!features__have(features, required[i].bit))
			return text__keepf("lacks its section '%s'", required[i].name);
		if (truth && !strv__has(stored, truth))
			return text__keepf("gives the %s as '%.100s', not '%s'", required[i].name,
					   stored->len ? stored->at[0] : "", truth);
	}
	return compare_command_line(truth_of(evidence, "cmdline"),
				    &features->strings[ABI_FEATURE_CMDLINE]);
}

const char *tap_header__find_wrong(const struct decoding *file)
{
	const struct evidence *evidence = file->evidence;
	const char *wrong = NULL;

	vec_for_each(opened, evidence__all(evidence, recorded_event)) {
		if (!wrong && !(evidence->ledger && stands_in_for_pmu(file->reader, opened)))
			wrong = compare_event(file->reader, opened);
	}
	/* Our own faults can keep a recorder from finishing its header. */
	if (!wrong && evidence->subject.version && !evidence->ledger)
		wrong = compare_features(evidence, &file->summary->features);
	return wrong ? text__keepf("the header of %s %s", file->source.name, wrong) : NULL;
}
