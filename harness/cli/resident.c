// SPDX-License-Identifier: GPL-2.0-only
#include "cli/cli.h"
#include "cli/session/guest.h"

static int resident_main(int argc, char **argv)
{
	static struct common common;
	struct strv folders __strv = {};
	option_list options = {};

	common__add_settings(&common, &options);
	cli__add(&options, { "keep", NULL, NULL, .flag = &common.session.settings.keep });
	cli__parse(&options, argc, argv, false, &folders);
	if (folders.len != 1)
		cli__refuse("resident takes the folder that it shares with the host");
	/* The host has settled which recorder stands in for a missing perf. */
	common.own_command = true;
	common.session.settings.setup.resident = true;
	common__settle(&common);
	return guest__reside(&common.session.settings, folders.at[0]);
}

static const struct command resident = {
	.name = "resident",
	.usage = "FOLDER [OPTIONS]",
	.summary = "The harness within a guest, as --vm runs it",
	.hidden = true,
	.main = resident_main,
};
REGISTER(command, resident);
