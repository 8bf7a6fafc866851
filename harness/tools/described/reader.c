// SPDX-License-Identifier: GPL-2.0-only
#include "tools/described/reader.h"

#include <libgen.h>

#include "base/config.h"
#include "base/file.h"
#include "tools/described/description.h"
#include "tools/perf/options.h"

#define READER_DESCRIPTION_FORMAT 1
#define ABILITIES "flat dwarf deferred pipe compressed directory groups"

struct reading {
	struct reader_description *description;
	const char *folder;
};

static int set_command(const struct reading *reading, const char *value)
{
	char *line __free = NULL;
	struct strv words __strv = {}, rest __strv = {};

	if (strv__split(&words, value))
		return fail(-EINVAL, "a quote is never closed");
	strv__fill(&words, "{here}", reading->folder);
	strv__add(&rest, value);
	strv__fill(&rest, "{here}", "x");
	strv__fill(&rest, "{perf}", "x");
	strv__fill(&rest, "{input}", "x");
	/* A shell's ${name} is none. */
	if (text__matches(rest.at[0], "(^|[^$])\\{[[:alpha:]]+\\}"))
		return fail(-EINVAL, "the only placeholders are {input}, {perf} and {here}");
	line = strv__quote(&words);
	return scenario__set(&reading->description->overlay, "reader-command", line);
}

static int take_entry(void *context, const struct config_entry *entry)
{
	const struct reading *reading = context;
	struct scenario *overlay = &reading->description->overlay;
	bool is_command = streq(entry->key, "command");
	struct strv keys __strv = {};

	strv__split(&keys, "command prints can");
	if (*entry->section && strcasecmp(entry->section, "reader") != 0)
		return fail(-EINVAL,
			    "a reader's description has no section [%s]; its only one is [reader]",
			    entry->section);
	if (!strv__has(&keys, entry->key))
		return fail_unknown("key", entry->key, &keys);
	if (streq(entry->key, "can"))
		return description__add_words(&reading->description->can, entry->value, "ability",
					      ABILITIES);
	if (scenario__value(overlay, is_command ? "reader-command" : "reader-prints"))
		return fail(-EINVAL, "%s was already given", entry->key);
	return is_command ? set_command(reading, entry->value) :
			    scenario__set(overlay, "reader-prints", entry->value);
}

int reader_description__load(struct reader_description *description, const char *path)
{
	char *whole __free = file__absolute(path);
	struct reading reading = { description, dirname(whole) };
	int err = config__load(path, READER_DESCRIPTION_FORMAT, take_entry, &reading);

	if (!err && (!scenario__value(&description->overlay, "reader-command") ||
		     !scenario__value(&description->overlay, "reader-prints")))
		return fail(-EINVAL, "%s: a reader's description needs the keys command and prints",
			    path);
	return err;
}

static bool can_read(const struct reader_description *description,
		     const struct perf_options *options, const char *select)
{
	const char *graph = perf_options__call_graph(options);
	const struct {
		const char *ability;
		bool needed;
	} needs[] = {
		{ "flat", !graph },
		{ "dwarf", graph && starts_with(graph, "dwarf") },
		{ "deferred", graph && strstr(graph, "defer") },
		{ "pipe", streq(perf_options__get(options, OPT_OUTPUT), "-") },
		{ "compressed", perf_options__get(options, OPT_COMPRESSION_LEVEL) },
		{ "directory", perf_options__get(options, OPT_THREADS) },
		{ "groups", select && strstr(select, "}:") },
	};

	for (size_t i = 0; i < ARRAY_SIZE(needs); i++) {
		if (needs[i].needed && !strv__has(&description->can, needs[i].ability))
			return false;
	}
	return true;
}

bool reader_description__suits(const struct reader_description *description,
			       const struct scenario *scenario)
{
	struct perf_options options __perf_options = {};

	perf_options__parse_line(&options, "record", scenario->options);
	return streq(scenario->workload, "profile") &&
	       can_read(description, &options, scenario->select);
}
