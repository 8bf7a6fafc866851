// SPDX-License-Identifier: GPL-2.0-only
#include "perf/watched.h"

#include "perf/common.h"
#include "plan/needs.h"

/* Any program can have a command "record" or "top". Only one that may be perf is asked if it is. */
static bool names_perf(const struct perf_options *options, const struct strv *words)
{
	return options->tool && options->program >= 0 &&
	       strstr(basename(words->at[options->program]), "perf");
}

static bool records_whole_machine(const struct perf_options *options)
{
	bool has_task = perf_options__get(options, OPT_PID) || perf_options__get(options, OPT_TID);

	return options->whole_machine ||
	       (!has_task &&
		(!options->rest.len || perf_options__get(options, OPT_ALL_CPUS) ||
		 perf_options__get(options, OPT_CPU) || perf_options__get(options, OPT_UID) ||
		 perf_options__get(options, OPT_CGROUP)));
}

const char *perf_watched__lack(const struct strv *command, const struct setup *setup)
{
	struct perf_options options __perf_options = {};

	perf_options__parse(&options, command, NULL);
	if (!options.tool || options.mistake || setup->intrusive)
		return NULL;
	/* Within a script, the word that names the program is not known. */
	if (options.program >= 0 && !names_perf(&options, command))
		return NULL;
	return records_whole_machine(&options) ? needs__lack("intrusive", setup) : NULL;
}

void perf_watched__describe(struct plan *plan, const char *program, const struct strv *words)
{
	struct perf_options options __perf_options = {};
	const struct perf_tool *perf;
	struct strv uses __strv = {};

	plan->subject = (struct subject){ text__keep(basename(program ? program : words->at[0])),
					  .is_stand_in = true };
	perf_options__parse(&options, words, NULL);
	if (!names_perf(&options, words) && !(options.tool && program && strstr(program, "perf")))
		return;
	plan->dialect = *perf__dialect();
	/* No version is held to have an option here, so an unknown one is the user's mistake. */
	plan->dialect.unknown_option = NULL;
	perf = program ? perf_tool__probe(program, false) : NULL;
	if (!perf || !*perf->version)
		return;
	plan->subject =
		(struct subject){ options.tool, perf->version, perf_options__describe(&options),
				  perf_options__names(&options), records_whole_machine(&options) };
	strv__split(&uses, plan->subject.uses);
	plan->terms = (struct terms){
		.launches = options.rest.len && !perf_options__get(&options, OPT_PID) &&
			    !plan->subject.is_system_wide,

		.copies_rings = streq(options.command, "record"),
		.keeps_urgent_rings = true,
		.makes_up_samples = strv__has(&uses, "off-cpu"),
	};
}
