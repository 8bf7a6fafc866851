// SPDX-License-Identifier: GPL-2.0-only
/* bisect and compare are scripts, which parse their own options. */
#include "cli/cli.h"
#include "run/cache/scripts.h"

static bool has_option(char **argv, const char *option)
{
	while (*++argv && !streq(*argv, "--")) {
		if (streq(*argv, option))
			return true;
	}
	return false;
}

/* To "git bisect run", any of our usual exit codes would be a verdict on the commit. */
static void stop_git(void)
{
	_Exit(128);
}

static int script_main(int argc, char **argv)
{
	if (has_option(argv, "--help") || has_option(argv, "-h")) {
		script__show_help(argv[0], stdout);
		return output__close(stdout, "-") ? EXIT_BROKEN : EXIT_OK;
	}
	if (has_option(argv, "--step"))
		atexit(stop_git);
	script__become(argv);
}

static const struct command bisect = {
	.name = "bisect",
	.summary = "Find the commit of a kernel repository that brought in a finding, or fixed it",
	.main = script_main,
};
REGISTER(command, bisect);

static const struct command compare = {
	.name = "compare",
	.summary = "Show what a patch series broke and fixed",
	.main = script_main,
};
REGISTER(command, compare);
