// SPDX-License-Identifier: GPL-2.0-only
#include "cli/cli.h"
#include "report/compare.h"
#include "report/load.h"

static void load(struct results *results, char **paths, size_t count, bool strict)
{
	const struct strv list = { paths, count };
	struct known_bugs bugs = {};

	if (results__load(results, &list))
		die(EXIT_USAGE, "%s", last_error());
	known_bugs__add_built_in(&bugs);
	vec_for_each(result, &results->cases)
		known_bugs__mark_races(&bugs, result);
	known_bugs__free(&bugs);
	results->strict |= strict;
	json_object_set_new(results->environment, "strict", json_boolean(results->strict));
}

static int compare(const struct strv *paths, bool strict)
{
	struct results before = {}, after = {};
	int code;

	load(&before, &paths->at[0], 1, strict);
	load(&after, &paths->at[1], 1, strict);
	code = results__compare(&before, &after, stdout);
	results__free(&before);
	results__free(&after);
	return output__close(stdout, "-") ? session__output_failed(code) : code;
}

static int render(const struct strv *paths, const struct outputs *outputs, bool strict)
{
	struct results results = {};

	outputs__check(outputs);
	load(&results, paths->at, paths->len, strict);
	return session__report(&results, outputs);
}

static int report_main(int argc, char **argv)
{
	static struct common common;
	bool comparing = false, strict = false;
	struct strv paths __strv = {};
	option_list options = {};

	cli__add(&options,
		 { "compare", NULL, "of OLD and NEW, print what broke and what was fixed",
		   .flag = &comparing },
		 { "strict", NULL, "known bugs fail the run too", .flag = &strict });
	common__add_formats(&common, &options);
	cli__parse(&options, argc, argv, false, &paths);
	common__settle_formats(&common);
	if (comparing && paths.len != 2)
		cli__refuse("--compare takes two results, the old and the new");
	if (comparing && common.session.outputs.files.len)
		cli__refuse("--compare prints text, and cannot go with --%s",
			    common.session.outputs.files.at->format->name);
	if (comparing && common.session.outputs.label)
		cli__refuse("--compare shows the labels that the runs were given, and takes none");
	if (!paths.len)
		cli__refuse("report needs results: files that --json wrote, or folders of them");
	return comparing ? compare(&paths, strict) :
			   render(&paths, &common.session.outputs, strict);
}

static const struct command report = {
	.name = "report",
	.usage = "RESULTS... [OPTIONS]",
	.summary = "Merge, render or compare saved results",
	.details =
		"RESULTS are files that --json wrote, folders of them, or - for standard input.\n"
		"It exits as the run would have; with --compare, 1 only if something broke.",
	.main = report_main,
};
REGISTER(command, report);
