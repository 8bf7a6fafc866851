// SPDX-License-Identifier: GPL-2.0-only
#include "cli/cli.h"
#include "run/needs.h"

static size_t count_runnable(const entry_list *entries, const struct settings *settings)
{
	size_t runnable = 0;

	vec_for_each(entry, entries) {
		struct setup setup;
		char *complaint __free = setup__make(&setup, &entry->scenario, settings,
						     needs__lack("tracepoints", settings));

		runnable += !complaint && !needs__unmet(&setup, settings);
		setup__free(&setup);
	}
	return runnable;
}

static int doctor_main(int argc, char **argv)
{
	static struct common common;
	static entry_list quick;
	const struct settings *settings = &common.session.settings;
	const struct strv all = {};
	struct results heading = {};
	const char *wanted = NULL;
	option_list options = {};
	char *subject __free = NULL;
	size_t runnable;

	common__add_subject(&common, &options);
	cli__add(&options, { "need", "NAME", "ask about this one only: exit 0 if it is met, else 4",
			     .text = &wanted });
	cli__parse(&options, argc, argv, false, NULL);
	common__settle(&common);
	if (wanted) {
		struct strv names __strv = {};

		for (const struct need *need = needs; need->name; need++)
			strv__add(&names, need->name);
		if (!strv__has(&names, wanted))
			cli__refuse("%s", text__unknown("need", wanted, &names));
		if (needs__lack(wanted, settings))
			puts(needs__lack(wanted, settings));
		return needs__lack(wanted, settings) ? EXIT_SKIPPED : EXIT_OK;
	}
	heading.environment = session__environment(settings);
	subject = results__subject(&heading);
	results__free(&heading);
	printf("%s\n\n", subject);
	for (const struct need *need = needs; need->name; need++) {
		const char *lack = need__lack(need, settings);

		printf("%-4s %-13s %s\n", lack ? "no" : "yes", need->name, need->summary);
		if (lack)
			printf("%19s%s\n", "", lack);
	}
	cli__accept(cases__select(&quick, &all, QUICK));
	runnable = count_runnable(&quick, settings);
	printf("\n%zu of the %zu quick cases can run here.\n", runnable, quick.len);
	return output__close(stdout, "-") ? EXIT_BROKEN : runnable ? EXIT_OK : EXIT_SKIPPED;
}

static const struct command doctor = {
	.name = "doctor",
	.usage = "[OPTIONS]",
	.summary = "Say what this machine and this perf can test, and how to get the rest",
	.main = doctor_main,
};
REGISTER(command, doctor);
