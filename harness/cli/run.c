// SPDX-License-Identifier: GPL-2.0-only
#include "cli/cli.h"
#include "cli/session/session.h"
#include "tools/described/reader.h"

static void parse_shard(struct session *session, const char *text)
{
	char *copy __free = xstrdup(text), *count = copy;
	const char *index = strsep(&count, "/");

	if (!count || !text__to_u64(index, &session->shard) ||
	    !text__to_u64(count, &session->shards) || !session->shard ||
	    session->shard > session->shards)
		cli__refuse("--shard is I/N with I from 1 to N, not '%s'", text);
}

/* A requirement that nothing can meet would leave a run green that tested nothing. */
static void check_requirements(const struct session *session, const entry_list *entries)
{
	strv_for_each(pattern, &session->required) {
		bool matched = false;

		vec_for_each(entry, entries)
			matched |= case_name__matches(pattern, entry->scenario.name);
		if (!matched)
			cli__refuse("--require '%s' matches none of the selected cases", pattern);
	}
}

/* The time is shared among the soaks that match. */
static void select_soaks(entry_list *soaks, struct strv *patterns, const char *duration)
{
	entry_list matching = {};
	double seconds;

	if (!text__to_seconds(duration, &seconds))
		cli__refuse("--duration is a time such as 90s, 30m or 8h, not '%s'", duration);
	if (!patterns->len)
		strv__add(patterns, "soak/load/storm");
	cli__accept(cases__select(&matching, patterns, SOAK));
	vec_for_each(entry, &matching) {
		if (entry->level == SOAK)
			*vec_push(soaks) = *entry;
	}
	free(matching.at);
	if (!soaks->len)
		cli__refuse("--duration is for soaks; 'perftorture list soak' has them");
	vec_for_each(entry, soaks)
		entry->scenario.duration = MAX((u64)seconds / soaks->len, 1);
}

/* The cases that cannot apply to that reader are left out. */
static void select_for_reader(entry_list *entries, const char *path)
{
	static struct reader_description description;
	size_t kept = 0;

	if (reader_description__load(&description, path))
		die(EXIT_USAGE, "%s", text__printable(last_error()));
	vec_for_each(entry, entries) {
		if (!reader_description__suits(&description, &entry->scenario))
			continue;
		scenario__overlay(&entry->scenario, &description.overlay);
		entries->at[kept++] = *entry;
	}
	entries->len = kept;
	if (!kept)
		cli__refuse(
			"none of the selected cases has a profile that this reader can show; 'perftorture list profile' has them");
}

static int run_main(int argc, char **argv)
{
	static struct common common;
	static entry_list entries;
	struct scenario overlay = {};
	const char *level = "quick", *shard = NULL, *duration = NULL, *reader = NULL;
	struct strv patterns __strv = {};
	option_list options = {};

	cli__add(&options,
		 { "level", "quick|full", "which cases; by default quick", .text = &level },
		 { "shard", "I/N", "run the Ith of N equal parts", .text = &shard },
		 { "duration", "TIME", "soak for that long, such as 30m or 8h", .text = &duration },
		 { "reader", "FILE", "judge that reader of perf.data, in place of perf's",
		   .text = &reader },
		 { "carrier", "NAME", "in place of each case's own", .scenario = &overlay });
	common__add_all(&common, &options);
	cli__parse(&options, argc, argv, false, &patterns);
	if (shard)
		parse_shard(&common.session, shard);
	if (duration)
		select_soaks(&entries, &patterns, duration);
	else
		cli__accept(cases__select(&entries, &patterns, cli__level(level)));
	if (reader)
		select_for_reader(&entries, reader);
	vec_for_each(entry, &entries)
		scenario__overlay(&entry->scenario, &overlay);
	check_requirements(&common.session, &entries);
	common__settle(&common);
	session__leave_out(&common.session, &entries, &patterns);
	return session__run(&common.session, &entries);
}

static const struct command run = {
	.name = "run",
	.usage = "[PATTERN...] [OPTIONS]",
	.summary = "Run cases",
	.details = "A pattern is a glob on whole parts of a name: loss, loss/stall, '*nested*'.\n"
		   "'perftorture list' shows the names. An output FILE of - is standard output.",
	.main = run_main,
};
REGISTER(command, run);
