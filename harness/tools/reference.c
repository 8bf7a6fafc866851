// SPDX-License-Identifier: GPL-2.0-only
#include "reference/reference.h"
#include "base/file.h"
#include "run/plan/needs.h"
#include "run/run.h"
#include "tools/perf/options.h"
#include "tools/reference.h"

#define NAME "reference"
#define DEFAULT_RING "512K"
/* A recorder that is built never to end gives the same finding under any deadline. */
#define SECONDS_FOR_A_SURE_HANG 0.5

/* The options that it has, with which values, and its own word for each if it needs one. */
static const struct translation {
	enum perf_option id;
	const char *values, *word;
} translations[] = {
	{ OPT_OVERWRITE, "", "--overwrite" },
	{ OPT_SWITCH_OUTPUT, "(signal)?", "--series" },
	{ OPT_CLOCKID, "CLOCK_MONOTONIC_RAW", "--raw-clock" },
	{ OPT_DELAY, "-1", "--disabled" },
	{ OPT_NO_INHERIT, "", "--no-inherit" },
	{ OPT_OUTPUT, "-" },
	{ OPT_COUNT, "[1-9].*" },
	{ OPT_PERIOD, "" },
};

static const struct translation *translate(const struct given_option *given)
{
	for (size_t i = 0; i < ARRAY_SIZE(translations); i++) {
		char *pattern __free = xasprintf("^%s$", translations[i].values);

		/* Its samples never have their period, so that is the one option that it has
		 * negated. */
		if (given->spec->id == translations[i].id &&
		    given->negated == (given->spec->id == OPT_PERIOD) &&
		    text__matches(given->value, pattern))
			return &translations[i];
	}
	return NULL;
}

static int lacking(const char *what, const char *which)
{
	return fail(-EINVAL, "the reference recorder lacks %s %s", what, which);
}

/* Where samples have their period, perf takes one of every event, whatever its count. */
static u64 period(const struct perf_options *options)
{
	u64 count = 1;

	vec_for_each(given, &options->given) {
		if (given->spec->id == OPT_PERIOD && perf_options__get(options, OPT_COUNT))
			text__to_u64(perf_options__get(options, OPT_COUNT), &count);
	}
	return count;
}

static int plan_options(struct plan *plan, const struct perf_options *options)
{
	vec_for_each(given, &options->given) {
		char *spelled __free = given->by_letter ? xasprintf("-%c", given->spec->letter) :
							  given_option__spell(given);

		if (!translate(given))
			return lacking("perf's option", spelled);
		if (translate(given)->word)
			strv__add(&plan->command, translate(given)->word);
	}
	strv__addf(&plan->command, "--period=%lu", period(options));
	strv__addf(&plan->command, "--output=%s",
		   perf_options__get(options, OPT_OUTPUT) ? "-" : "{output}");
	return options->mistake ? fail(-EINVAL, "%s", options->mistake) :
				  perf_options__conflict(options);
}

/* It always has a tracker of side-band, like perf's dummy; in a group that is the leader. */
static bool has_selection(const char *select)
{
	return text__matches(
		select,
		"^(-e dummy:u )?-e ([{]event[}]|[{][{]silent[}],[{]event[}][}])( [{]filter[}])?$");
}

static int plan_selection(struct plan *plan)
{
	const char *select = plan__selection(plan);

	if (strstr(select, "{silent}"))
		strv__add(&plan->command, "--group");
	else if (plan->scenario.faults && strstr(plan->scenario.faults, "-member-"))
		return fail(-EINVAL,
			    "without a group in the selection there is no member to die at");
	return has_selection(select) ? 0 : lacking("the selection", select);
}

static void plan_behaviour(struct plan *plan, const struct perf_options *options)
{
	struct destination *destination = &plan->destination;
	bool raw_clock = perf_options__get(options, OPT_CLOCKID);

	plan->scope.no_inherit = perf_options__get(options, OPT_NO_INHERIT);
	plan->control.starts_disabled = perf_options__get(options, OPT_DELAY);
	plan->pacing.totals_at_exit = true;
	plan->control.polls = true;
	plan->terms.overwrite = perf_options__get(options, OPT_OVERWRITE);
	plan->terms.period = period(options);
	if (!plan->terms.ring_bytes)
		plan->terms.ring_bytes = scenario__ring_bytes(DEFAULT_RING);
	plan->dialect.error = "^perftorture: (failed to|cannot write)";
	plan->dialect.parse = "failed to parse sample";
	plan->dialect.cannot_lock = "cannot map rings .*not permitted";
	destination->name = "lines";
	destination->where = perf_options__get(options, OPT_OUTPUT) ? TO_PIPE : TO_FILES;
	destination->series = destination->switches_on_signal =
		perf_options__get(options, OPT_SWITCH_OUTPUT);
	destination->source = (struct source){
		.format = FORMAT_LINES,
		.backward = plan->terms.overwrite,
		.lost_totals = machine__counts_loss(),
		.shared_clock = raw_clock,
		/* It describes each task once, so only a single, whole file has them all. */
		.sideband = !destination->series && !plan->terms.overwrite,
		.period = plan->terms.period,
	};
}

static char *command(const struct plan *plan)
{
	char *self __free = text__quote(file__self());

	return xasprintf("%s " NAME " {events} --control={control} %s", self,
			 streq(plan->scenario.target, "launch") ? "{workload}" : "--pid={pid}");
}

static int plan_reference(struct plan *plan)
{
	const char *defect = strchr(plan->adapter->name, ':'), *target = plan->scenario.target;
	int err;
	struct perf_options options __perf_options = {};
	struct strv *words = &plan->command;

	if (!streq(target, "attach") && !streq(target, "launch"))
		return lacking("the target", target);
	if (plan->scenario.holds)
		return lacking("perf.data's records", plan->scenario.holds);
	/* A command to launch comes after every option. */
	if (plan->terms.launches) {
		free(words->at[--words->len]);
		words->at[words->len] = NULL;
	}
	perf_options__parse_line(&options, "record", plan->scenario.options);
	err = plan_options(plan, &options);
	plan_behaviour(plan, &options);
	err = err ?: plan_selection(plan);
	strv__add(&plan->needs, "libperf");
	strv__addf(words, "--pages=%lu", plan->terms.ring_bytes / machine__get()->page_size);
	if (!machine__counts_loss())
		strv__add(words, "--no-totals");
	if (defect)
		strv__addf(words, "--defect=%s", defect + 1);
	if (streq(defect, ":overrun"))
		strv__add(&plan->needs, "tap");
	if (streq(defect, ":hang"))
		plan->control.seconds_to_end = SECONDS_FOR_A_SURE_HANG;
	if (plan->terms.launches)
		strv__split(words, "-- {workload}");
	return err;
}

static void events(const struct run *run, struct strv *words)
{
	const struct carrier *carrier = run->plan->carrier;

	strv__addf(words, "--event=%s", carrier->event);
	for (size_t i = 0; i < carrier__fields(carrier); i++)
		strv__addf(words, "--field=%s", carrier->fields[i].name);
	if (!run->plan->scope.unfiltered && carrier__filter(carrier, run->ledger))
		strv__addf(words, "--filter=%s", carrier__filter(carrier, run->ledger));
}

static const struct adapter reference = {
	.name = NAME,
	.select = "-e {event} {filter}",
	.command = command,
	.plan = plan_reference,
	.events = events,
};

const struct adapter *reference__adapter(const char *defect)
{
	static VEC(struct adapter *) made;
	struct adapter *flawed;

	if (!defect)
		return &reference;
	flawed = *vec_push(&made) = xcalloc(1, sizeof(*flawed));
	*flawed = reference;
	flawed->name = xasprintf(NAME ":%s", defect);
	return flawed;
}

char *reference__approximate(struct scenario *scenario)
{
	struct strv words __strv = {}, kept __strv = {}, left_out __strv = {};
	struct perf_options options __perf_options = {};

	if (scenario->target && !streq(scenario->target, "launch") &&
	    !streq(scenario->target, "attach")) {
		strv__addf(&left_out, "the target %s", scenario->target);
		scenario->target = NULL;
	}
	if (!scenario->command)
		strv__split(&words, "perf");
	strv__split(&words, scenario->command ?:
				    scenario->tool && !strchr(scenario->tool, '-') ?
				    scenario->tool :
				    DEFAULT_TOOL);
	strv__split(&words, scenario->options);
	perf_options__parse(&options, &words, NULL);
	vec_for_each(given, &options.given) {
		char *spelled __free = given_option__spell(given);

		if (translate(given))
			strv__add(&kept, spelled);
		else if (!given->spec->user_space)
			strv__addf(&left_out, "--%s", given->spec->name);
	}
	scenario->options = kept.len ? text__adopt(strv__quote(&kept)) : NULL;
	if (scenario__ring_bytes(perf_options__get(&options, OPT_MMAP_PAGES)))
		scenario->ring = text__keep(perf_options__get(&options, OPT_MMAP_PAGES));
	if (scenario->select && !has_selection(scenario->select)) {
		strv__add(&left_out, scenario->select);
		scenario->select = NULL;
	}
	scenario->tool = scenario->command = scenario->inject = scenario->config = NULL;
	scenario->holds = NULL;
	memset(scenario->with, 0, sizeof(scenario->with));
	scenario->readers = scenario->heap_check = scenario->flat_memory = false;
	return left_out.len ? strv__join(&left_out, ", ") : NULL;
}

static const char *probe_libperf(const struct need *need, const struct setup *setup)
{
	return reference__lack();
}
NEED(libperf, "libperf", "the reference recorder, blame and selftest", probe_libperf);
