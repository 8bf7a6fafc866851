// SPDX-License-Identifier: GPL-2.0-only
#include "cli/cli.h"
#include "run/plan/needs.h"

static size_t count_runnable(const entry_list *entries, const struct settings *settings,
			     const char **limit)
{
	size_t runnable = 0;

	vec_for_each(entry, entries) {
		struct plan plan __plan = {};
		const char *lack = plan__make_here(&plan, &entry->scenario, &settings->setup);

		runnable += !lack;
		/* Raising a limit does nothing for a case that lacks something else. */
		if (lack && plan.workload && plan.carrier && !*limit &&
		    streq(lack, plan__exceeds_limit(&plan)))
			*limit = lack;
	}
	return runnable;
}

static int doctor_main(int argc, char **argv)
{
	static struct common common;
	static entry_list quick;
	const struct settings *settings = &common.session.settings;
	const struct strv all = {};
	json_t *environment;
	const char *wanted = NULL, *limit = NULL;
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

		for (size_t i = 0; needs__at(i); i++)
			strv__add(&names, needs__at(i)->name);
		if (!strv__has(&names, wanted))
			cli__accept(fail_unknown("need", wanted, &names));
		if (needs__lack(wanted, &settings->setup))
			puts(needs__lack(wanted, &settings->setup));
		return needs__lack(wanted, &settings->setup) ? EXIT_SKIPPED : EXIT_OK;
	}
	environment = session__environment(settings, NULL);
	subject = environment__subject(environment);
	json_decref(environment);
	printf("%s\n\n", subject);
	for (size_t i = 0; needs__at(i); i++) {
		const struct need *need = needs__at(i);
		const char *lack = needs__lack(need->name, &settings->setup);

		printf("%-4s %-13s %s\n", lack ? "no" : "yes", need->name, need->summary);
		if (lack)
			printf("%19s%s\n", "", lack);
	}
	cli__accept(cases__select(&quick, &all, QUICK));
	runnable = count_runnable(&quick, settings, &limit);
	printf("%-4s %-13s %s\n", limit ? "no" : "yes", "limits",
	       "resource limits that leave room for every quick case");
	if (limit)
		printf("%19s%s\n", "", limit);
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
