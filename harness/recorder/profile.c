// SPDX-License-Identifier: GPL-2.0-only
/* The adapter that a profile makes. What the profile does not claim is skipped, never tried. */
#include "recorder/profile.h"

#include <unistd.h>

#include "fault/fault.h"
#include "recorder/recording.h"
#include "util/file.h"
#include "workloads/workload.h"

#define DEFAULT_RING "512K"

static struct profile profile;

static bool can(const char *ability)
{
	return strv__has(&profile.can, ability);
}

static const char *lacking(const char *what, const char *which)
{
	char *text __free = xasprintf("the profile lacks %s%s", what, which);

	return text__keep(text);
}

static bool launches(const struct scenario *scenario)
{
	return profile.launch && (!profile.command || streq(scenario->target, "launch"));
}

/* As elsewhere, a word with spaces in it is taken for a shell's script. */
static void add_filled(struct strv *words, const char *word, bool is_file,
		       const struct scenario *scenario)
{
	u64 bytes = scenario__ring_bytes(scenario->ring ? scenario->ring : DEFAULT_RING);
	char *pages __free = xasprintf("%" PRIu64, bytes / (u64)sysconf(_SC_PAGESIZE));
	char *sized __free = text__replace(word, "{pages}", pages);
	char *folder[] = { (char *)profile.folder, NULL };
	char *quoted __free = strv__quote(&(struct strv){ folder, 1 });
	char *filled __free =
		text__replace(sized, "{here}", strchr(word, ' ') ? quoted : folder[0]);

	/* The recorder runs in a scratch folder, where a relative path would mean nothing. */
	if (starts_with(filled, "./") || starts_with(filled, "../") ||
	    (is_file && filled[0] != '/' && strchr(filled, '/')))
		strv__addf(words, "%s/%s", profile.folder, filled);
	else
		strv__add(words, filled);
}

static const char *template_for(const struct scenario *scenario)
{
	return launches(scenario) ? profile.launch : profile.command;
}

static char *command(const struct scenario *scenario, const struct perf_tool *perf)
{
	struct strv template __strv = {}, words __strv = {};

	strv__split(&template, template_for(scenario));
	strv_for_each(word, &template)
		add_filled(&words, word, !words.len, scenario);
	return strv__quote(&words);
}

static bool ends_the_recorder(const struct fault *fault)
{
	return streq(fault->name, "sigint") || streq(fault->name, "sigterm") ||
	       streq(fault->name, "late-signal") || streq(fault->name, "target-exit");
}

static const char *refuse_strike(const struct strike *strike, bool sized)
{
	const struct fault *fault = strike->fault;

	if (!strv__has(&profile.faults, fault->name))
		return lacking("faults = ", fault->name);
	if ((fault->overflows || streq(fault->name, "mlock-kb")) && !sized)
		return lacking("{pages}", ", so no ring is sure to overflow");
	if (ends_the_recorder(fault) && !can("totals"))
		return lacking("can = totals", ", so loss at the very end cannot be counted");
	if (streq(fault->name, "exec") && !can("children"))
		return lacking("can = ", "children");
	return NULL;
}

static const char *refuse_faults(const struct scenario *scenario, bool sized)
{
	strike_list strikes = {};
	const char *misfit = NULL;

	free(strikes__parse(&strikes, scenario));
	vec_for_each(strike, &strikes)
		misfit = misfit ? misfit : refuse_strike(strike, sized);
	free(strikes.at);
	return misfit;
}

static const char *refuse_scenario(const struct scenario *scenario, bool sized)
{
	if (scenario->options)
		return "it tests options of perf's, which a profile does not have";
	if (scenario->select)
		return "it tests a selection of events, which a profile does not have";
	if (!streq(scenario->target, "attach") && !streq(scenario->target, "launch"))
		return "it tests a target of perf's, and a profile only attaches or launches";
	if (streq(scenario->target, "launch") && !profile.launch)
		return lacking("a command to ", "launch");
	if ((workload__find(scenario->workload)->short_lived || launches(scenario)) &&
	    !can("children"))
		return lacking("can = ", "children");
	if (scenario->processes && !can("processes"))
		return lacking("can = ", "processes");
	if ((scenario->fits || scenario->overflows) && !sized)
		return lacking("{pages}", ", so the size of its rings is not known");
	return refuse_faults(scenario, sized);
}

/* A word with a slash is a file, and any other a program on PATH. */
static const char *find_missing(const struct plan *plan)
{
	struct strv needs __strv = {};
	char *text __free = NULL;

	strv_for_each(need, &profile.needs)
		add_filled(&needs, need, true, plan->scenario);
	if (!streq(plan->command.at[0], "{perf}"))
		strv__add(&needs, plan->command.at[0]);
	strv_for_each(need, &needs) {
		char *program __free = file__which(need);

		if (!text && (strchr(need, '/') ? access(need, R_OK) : !program))
			text = xasprintf("the profile needs %s, which is %s", need,
					 strchr(need, '/') ? "not there" : "not on PATH");
	}
	return text ? text__keep(text) : NULL;
}

static const char *plan_profile(struct plan *plan)
{
	bool sized = strstr(template_for(plan->scenario), "{pages}");
	const char *misfit = refuse_scenario(plan->scenario, sized);
	char *ready __free = profile.ready ? pattern__to_regex(profile.ready) : NULL;
	struct habits *habits = &plan->habits;

	habits->ready_pattern = ready ? text__keep(ready) : NULL;
	habits->stop_signal = profile.stop_signal;
	habits->stop_keys = profile.stop_keys;
	habits->totals_at_exit = can("totals");
	habits->intrusive = profile.intrusive;
	habits->only_stamps = plan__mentions(plan, "{run}");
	habits->own_events |= habits->only_stamps;
	habits->unfiltered &= !plan__mentions(plan, "{syscall}");
	habits->system_wide =
		!habits->launches && !habits->only_stamps && !plan__mentions(plan, "{pid}");
	if (!sized)
		plan->history.ring_bytes = 0;
	return misfit ? misfit : find_missing(plan);
}

static void read_file(struct stage *stage, const char *path, struct lines_summary *summary,
		      struct judge *judge)
{
	bool failed = ending__failed(&stage->history.ending);
	enum carrier carrier = stage->ledger->carrier;
	struct recording held = {};
	const struct source source = {
		.name = strrchr(path, '/') + 1,
		.windows = stage->history.windows.len,
		.unordered = !can("order"),
		.lost_totals = can("totals") && !failed,
		.cut_short = failed,
		.sideband = can("sideband"),
	};

	if (profile.output == OUTPUT_PATTERNS)
		patterns__read(&profile.patterns, path, &source, carrier, summary, judge);
	else if (profile.output == OUTPUT_LINES)
		protocol__read(path, &source, carrier, summary, judge);
	else
		recording__read(&held, path, stage->ledger, &source, judge);
	if (held.frequency)
		stage__abandon(
			stage, VERDICT_SKIP,
			"the stamped event was sampled by frequency, for which there is no law");
}

static void collect(struct stage *stage, const struct plan *plan, struct judge *judge)
{
	struct lines_summary summary = {}, messages = {};

	/* Tools that print their events often report loss as a warning. */
	if (profile.output == OUTPUT_PATTERNS)
		read_file(stage, stage->log, &messages, judge);
	if (!plan__mentions(plan, "{output}")) {
		read_file(stage, stage->printed, &summary, judge);
	} else {
		stage__gather_rest(stage);
		if (!stage->files.len)
			judge__unreadable(judge, "{output}", "the recorder wrote nothing there");
		vec_for_each(file, &stage->files)
			read_file(stage, file->path, &summary, judge);
	}
	if (summary.unmatched)
		result__note(stage->result,
			     "lines that match no pattern: %" PRIu64 "; the first: %s",
			     summary.unmatched, summary.first_unmatched);
}

const struct recorder *profile__adapter(const char *path, char **error)
{
	const struct recorder *perf_record = recorder__find("record");
	static struct recorder adapter;

	if (profile__load(&profile, path, error))
		return NULL;
	adapter = (struct recorder){
		.name = profile.name,
		.output_name = profile.output == OUTPUT_PERF_DATA ? NULL : "lines",
		.carriers = profile.carriers,
		.select = perf_record->select,
		.command = command,
		.plan = plan_profile,
		.events = perf_record->events,
		.collect = collect,
	};
	return &adapter;
}
