// SPDX-License-Identifier: GPL-2.0-only
#include "cli/cli.h"

static int replay_main(int argc, char **argv)
{
	static struct common common;
	struct strv files __strv = {};
	struct scenario scenario = {};
	option_list options = {};
	char *error;

	common__add_all(&common, &options);
	cli__parse(&options, argc, argv, false, &files);
	if (files.len != 1)
		cli__refuse("replay takes one scenario file");
	if (scenario__load(&scenario, files.at[0], &error))
		die(EXIT_USAGE, "%s", text__printable(error));
	if (!scenario.name)
		scenario.name = "replay";
	common.own_command = scenario.command;
	common.watches = scenario.watch;
	common__settle(&common);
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
