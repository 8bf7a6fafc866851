// SPDX-License-Identifier: GPL-2.0-only
#include "base/file.h"
#include "base/proc/supervisor.h"
#include "cli/cli.h"
#include "tools/perf/options.h"

static bool is_recording(const char *path)
{
	char *magic __free = dir__bytes(path) ? file__read(path, strlen("PERFILE2"), NULL) : NULL;

	return streq(magic, "PERFILE2");
}

/* A script chooses for itself where it records, and most likely that is where it did before. */
static void refuse_beside_recordings(void)
{
	struct strv names __strv = {};

	dir__list(".", &names);
	strv_for_each(name, &names) {
		if (is_recording(name) || is_recording(text__keepf("%s/data", name)))
			die(EXIT_USAGE,
			    "the watched command could write over the recording %s: move that, or replay in another folder",
			    text__printable(name));
	}
}

/* Of two options -o, perf takes the last. */
static void record_to_scratch(struct strv *words, const struct perf_options *options)
{
	size_t end = words->len - options->rest.len;
	struct strv changed = {};

	end -= streq(words->at[end - 1], "--");
	for (size_t i = 0; i < end; i++)
		strv__add(&changed, words->at[i]);
	strv__add(&changed, "-o");
	strv__addf(&changed, "%s/perf.data", supervisor__scratch());
	strv__extend(&changed, words->at + end);
	strv__free(words);
	*words = changed;
}

/* A watched command is the user's own: it names its perf, and a file that they may still want. */
static void adapt_watched(const struct common *common, struct scenario *scenario)
{
	struct perf_options options __perf_options = {};
	struct strv words __strv = {};
	bool names_perf;

	if (strv__split(&words, scenario->command) || !words.len)
		return;
	perf_options__parse(&options, &words, NULL);
	names_perf = options.tool && options.program >= 0;
	if (common->recorder)
		cli__refuse("--recorder cannot take the place of a watched command");
	if (common->perf && !names_perf)
		cli__refuse(
			"--perf has nothing to replace: no word of the watched command is perf");
	if (!names_perf || !streq(options.command, "record") || options.mistake)
		refuse_beside_recordings();
	else if (!streq(perf_options__get(&options, OPT_OUTPUT), "-"))
		record_to_scratch(&words, &options);
	if (common->perf) {
		free(words.at[options.program]);
		words.at[options.program] = xstrdup(common->session.settings.setup.perf->path);
	}
	scenario->command = text__adopt(strv__quote(&words));
}

static int replay_main(int argc, char **argv)
{
	static struct common common;
	struct strv files __strv = {};
	struct scenario scenario = {};
	option_list options = {};

	common__add_all(&common, &options);
	cli__parse(&options, argc, argv, false, &files);
	if (files.len != 1)
		cli__refuse("replay takes one scenario file");
	if (scenario__load(&scenario, files.at[0]))
		die(EXIT_USAGE, "%s", text__printable(last_error()));
	outputs__spare(files.at[0]);
	if (!scenario.name)
		scenario.name = "replay";
	common.own_command = scenario.command;
	common.watches = scenario.watch;
	common__settle(&common);
	if (scenario.watch && scenario.command)
		adapt_watched(&common, &scenario);
	return common__run_one(&common, &scenario);
}

static const struct command replay = {
	.name = "replay",
	.usage = "FILE [OPTIONS]",
	.summary = "Run a saved scenario again",
	.details =
		"Every failure leaves a scenario.ini in the results folder. A scenario can hold a\n"
		"command line, so read one from a stranger as you would a script.",
	.main = replay_main,
};
REGISTER(command, replay);
