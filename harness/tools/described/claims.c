// SPDX-License-Identifier: GPL-2.0-only
/* What a scenario asks of a tool, in the words with which a description claims it. */
#include "tools/described/description.h"

/* Whether the tool has a tracker of side-band, or a filter, is its own affair. */
#define SELECTS(events) "^(-e dummy:u )?-e " events "( [{]filter[}])?$"

bool scenario__takes_snapshots(const struct scenario *scenario)
{
	return streq(scenario->options, "--overwrite --switch-output");
}

int description__choose_mode(const struct description *description, const struct scenario *scenario,
			     enum command_mode *mode)
{
	const bool asked[MODES] = {
		[MODE_LAUNCH] = streq(scenario->target, "launch"),
		[MODE_GROUP] =
			text__matches(scenario->select, SELECTS("[{][{]silent[}],[{]event[}][}]")),
		[MODE_OVERWRITE] = streq(scenario->options, "--overwrite") ||
				   scenario__takes_snapshots(scenario),
		[MODE_COUNTER] = !streq(scenario->tool, DEFAULT_TOOL),
	};

	*mode = MODE_ATTACH;
	if (scenario->options && !asked[MODE_OVERWRITE])
		return fail(-EINVAL,
			    "it tests options of perf's, which a description does not have");
	if (scenario->select && !asked[MODE_GROUP] &&
	    !text__matches(scenario->select, SELECTS("[{]event[}]")))
		return fail(-EINVAL,
			    "it tests a selection of events, which a description does not have");
	if (!streq(scenario->target, "attach") && !asked[MODE_LAUNCH])
		return fail(
			-EINVAL,
			"it tests a target of perf's, and a description only attaches or launches");
	if (!asked[MODE_GROUP] && text__matches(scenario->faults, "-member-"))
		return fail(-EINVAL,
			    "without a group in the selection there is no member to die at");
	if (asked[MODE_OVERWRITE] && description->only_counts)
		return fail(-EINVAL, "counts cannot show which events an overwrite ring has kept");
	for (enum command_mode each = MODE_LAUNCH; each < MODES; each++) {
		if (asked[each] && *mode != MODE_ATTACH)
			return fail(-EINVAL,
				    "it needs two of launch, group, overwrite and counter at once");
		*mode = asked[each] ? each : *mode;
	}
	if (*mode == MODE_ATTACH && !description->commands[MODE_ATTACH] &&
	    description->commands[MODE_LAUNCH])
		*mode = MODE_LAUNCH;
	return 0;
}

static void require(struct plan *plan, bool claimed, const char *key, const char *word)
{
	char *claim __free = xasprintf("%s%s", key, word);

	if (!claimed)
		strv__add_once(&plan->unclaimed, claim);
}

static void require_ability(struct plan *plan, const struct description *description,
			    const char *ability)
{
	require(plan, description__can(description, ability), "can = ", ability);
}

/* A command that is yet to be written can have any. */
static void require_placeholder(struct plan *plan, const char *command, const char *placeholder)
{
	require(plan, !command || strstr(command, placeholder), "", placeholder);
}

void description__find_unclaimed(const struct description *description, enum command_mode mode,
				 struct plan *plan)
{
	const struct scenario *scenario = &plan->scenario;
	const char *command = description->commands[mode];
	bool sized = scenario->fits || scenario->overflows;

	require(plan, command, command_mode__key(mode), " = COMMAND");
	require(plan, strv__has(&description->carriers, plan->carrier->name),
		"carriers = ", plan->carrier->name);
	if (plan->workload->short_lived || mode == MODE_LAUNCH)
		require_ability(plan, description, "children");
	if (scenario->processes)
		require_ability(plan, description, "processes");
	if (scenario__takes_snapshots(scenario))
		require_ability(plan, description, "snapshots");
	vec_for_each(injection, &plan->injections) {
		const struct fault *fault = injection->fault;

		require(plan, strv__has(&description->faults, fault->name),
			"faults = ", fault->name);
		sized |= fault->overflows || streq(fault->name, "mlock-kb");
		/* Loss at the very end shows only in totals. */
		if (fault->stops && mode != MODE_COUNTER)
			require_ability(plan, description, "totals");
		if (streq(fault->name, "exec"))
			require_ability(plan, description, "children");
		if (fault->needs_control)
			require_placeholder(plan, command, "{control}");
	}
	if (sized && mode != MODE_COUNTER)
		require_placeholder(plan, command, "{pages}");
}
