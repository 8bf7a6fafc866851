// SPDX-License-Identifier: GPL-2.0-only
#include "recorder/reference.h"

#include <fnmatch.h>
#include <unistd.h>

#include "recorder/lines.h"
#include "recorder/perf_options.h"
#include "stage/bearer.h"
#include "util/file.h"

#define NAME "reference"
/* A recorder that is built never to end gives the same finding under any deadline. */
#define SECONDS_FOR_A_SURE_HANG 0.5

/* perf's options, and the reference recorder's own word for each, if it needs one. */
static const struct translation {
	const char *option, *word;
} translations[] = {
	{ "overwrite=", "--overwrite" },
	{ "switch-output=", "--series" },
	{ "switch-output=signal", "--series" },
	{ "clockid=CLOCK_MONOTONIC_RAW", "--raw-clock" },
	{ "delay=-1", "--disabled" },
	{ "no-inherit=", "--no-inherit" },
	{ "output=-" },
	{ "count=[1-9]*" },
	{ "no-period=" },
};

static const struct translation *translate(const char *option)
{
	for (size_t i = 0; i < ARRAY_SIZE(translations); i++) {
		if (!fnmatch(translations[i].option, option, 0))
			return &translations[i];
	}
	return NULL;
}

bool reference__has_option(const char *option)
{
	return translate(option);
}

static const char *option(const struct plan *plan, const char *name)
{
	return perf_options__get(&plan->options, name);
}

static const char *lacking(const char *what, const char *which)
{
	char *text __free = xasprintf("the reference recorder lacks %s %s", what, which);

	return text__keep(text);
}

/* With --no-period, as without it perf takes a sample of every event, whatever -c says. */
static u64 period(const struct plan *plan)
{
	u64 count = 1;

	if (option(plan, "count") && option(plan, "no-period"))
		text__to_u64(option(plan, "count"), &count);
	return count;
}

static const char *plan_options(struct plan *plan)
{
	struct strv words __strv = {};

	strv__add(&words, "record");
	strv__split(&words, plan->scenario->options);
	/* The parser passes over letters that it does not know. */
	strv_for_each(word, &words) {
		if (word[0] == '-' && word[1] != '-' && !streq(word, "-1") &&
		    (!strchr("ckoiD", word[1]) || (word[1] == 'i' && word[2])))
			return lacking("perf's option", word);
	}
	perf_options__parse(&plan->options, &words);
	strv_for_each(each, &plan->options) {
		char *name __free =
			xasprintf("--%.*s", (int)(strlen(each) - !strchr(each, '=')[1]), each);

		if (!translate(each))
			return lacking("perf's option", name);
		if (translate(each)->word)
			strv__add(&plan->command, translate(each)->word);
	}
	strv__addf(&plan->command, "--period=%" PRIu64, period(plan));
	strv__addf(&plan->command, "--output=%s", option(plan, "output") ? "-" : "{output}");
	return perf_options__conflict(&plan->options);
}

/* It always has a tracker of side-band, like perf's dummy; in a group that is the leader. */
static const char *plan_selection(struct plan *plan)
{
	const char *select = plan->scenario->select ? plan->scenario->select : "-e {event}";
	char *known __free = text__grep(select, "^(-e dummy:u )?-e ([{]event[}]|"
						"[{][{]silent[}],[{]event[}][}])( [{]filter[}])?$");

	if (strstr(select, "{silent}"))
		strv__add(&plan->command, "--group");
	else if (plan->scenario->faults && strstr(plan->scenario->faults, "-member-"))
		return "without a group in the selection there is no member to die at";
	return known ? NULL : lacking("the selection", select);
}

static void plan_habits(struct plan *plan, const char *defect)
{
	struct habits *habits = &plan->habits;

	habits->no_inherit = option(plan, "no-inherit");
	habits->starts_disabled = option(plan, "delay");
	habits->pipe_output = option(plan, "output");
	habits->series = habits->switches_on_signal = option(plan, "switch-output");
	habits->totals_at_exit = version__at_least(kernel__release(), 6, 0);
	habits->seconds_to_end = streq(defect, "hang") ? SECONDS_FOR_A_SURE_HANG : 0;
	plan->history.overwrite = option(plan, "overwrite");
	if (!plan->history.ring_bytes)
		plan->history.ring_bytes = scenario__ring_bytes("512K");
}

static char *command(const struct scenario *scenario, const struct perf_tool *perf)
{
	return xasprintf("perftorture " NAME " {events} --control={control} %s",
			 streq(scenario->target, "launch") ? "{workload}" : "--pid={pid}");
}

static const char *plan_reference(struct plan *plan)
{
	const char *defect = strchr(plan->recorder->name, ':'), *target = plan->scenario->target;
	struct strv *words = &plan->command;
	const char *misfit;

	if (!streq(target, "attach") && !streq(target, "launch"))
		return lacking("the target", target);
	free(words->at[0]);
	words->at[0] = xstrdup(file__self());
	/* A command to launch comes after every option. */
	if (plan->habits.launches) {
		free(words->at[--words->len]);
		words->at[words->len] = NULL;
	}
	misfit = plan_options(plan);
	if (!misfit)
		misfit = plan_selection(plan);
	plan_habits(plan, defect ? defect + 1 : NULL);
	strv__addf(words, "--pages=%" PRIu64,
		   plan->history.ring_bytes / (u64)sysconf(_SC_PAGESIZE));
	if (!plan->habits.totals_at_exit)
		strv__add(words, "--no-totals");
	if (defect)
		strv__addf(words, "--defect=%s", defect + 1);
	if (plan->habits.launches)
		strv__split(words, "-- {workload}");
	return misfit;
}

static void events(const struct stage *stage, const struct plan *plan, struct strv *words)
{
	const struct bearer *bearer = bearer__of(stage->ledger->carrier);

	strv__addf(words, "--event=%s", bearer->event);
	for (size_t i = 0; bearer->tracepoint && i < ARRAY_SIZE(bearer->fields); i++)
		strv__addf(words, "--field=%s", bearer->fields[i].name);
	if (!plan->habits.unfiltered && bearer__filter(stage->ledger))
		strv__addf(words, "--filter=%s", bearer__filter(stage->ledger));
}

static void collect(struct stage *stage, const struct plan *plan, struct judge *judge)
{
	bool failed = ending__failed(&stage->history.ending);
	struct lines_summary summary = {};
	struct source source = {
		.backward = stage->history.overwrite,
		.lost_totals = stage->habits.totals_at_exit && !failed,
		.cut_short = failed,
		.shared_clock = option(plan, "clockid"),
		/* It describes each task once, so only a single, whole file has them all. */
		.sideband = !stage->habits.series && !stage->history.overwrite,
		.period = period(plan),
	};

	stage__gather_rest(stage);
	if (!stage->files.len)
		judge__unreadable(judge, "{output}", "the recorder wrote nothing there");
	vec_for_each(file, &stage->files) {
		source.name = strrchr(file->path, '/') + 1;
		source.windows = file->windows;
		protocol__read(file->path, &source, stage->ledger->carrier, &summary, judge);
	}
	if (source.shared_clock && !summary.has_clock && !failed)
		facts__add(&result__find(stage->result, "ignored-option",
					 "-k was given, but the events use the default clock")
				    ->facts,
			   "option", "-k");
	if (stage->unclosed && !stage->habits.totals_at_exit && !stage->history.overwrite)
		stage__abandon(stage, VERDICT_SKIP,
			       "loss at the very end can be counted only from Linux 6.0 on");
}

static const struct recorder reference = {
	.name = NAME,
	.output_name = "lines",
	.select = "-e {event} {filter}",
	.command = command,
	.plan = plan_reference,
	.events = events,
	.collect = collect,
};

const struct recorder *reference__adapter(const char *defect)
{
	static VEC(struct recorder *) made;
	struct recorder *flawed;

	if (!defect)
		return &reference;
	flawed = *vec_push(&made) = xcalloc(1, sizeof(*flawed));
	*flawed = reference;
	flawed->name = xasprintf(NAME ":%s", defect);
	return flawed;
}

bool reference__is(const struct recorder *recorder)
{
	return recorder && recorder->plan == plan_reference;
}
