// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

static const char *wants_level(const char *argument)
{
	char *level __free = text__grep(argument, "^(-1|[0-4])$");

	return level ? NULL : "a level from -1 to 4";
}

static void set_level(struct stage *stage, struct strike *strike)
{
	/* The highest levels at which tracepoint data, whole CPUs and one's own tasks are allowed.
	 */
	long highest = !streq(stage->scenario->carrier, "fault") ? -1 :
		       stage->habits.system_wide		 ? 0 :
								   2;

	stage__change_setting(stage, "/proc/sys/kernel/perf_event_paranoid", strike->argument);
	stage->drop_privilege = true;
	stage->history.ending.may_fail |= strtol(strike->argument, NULL, 10) > highest;
}

static const struct fault paranoid = {
	.name = "paranoid",
	.summary = "perf_event_paranoid is set to that, and the recorder has no privilege",
	.owes = "keep the law where the level allows recording, and otherwise stop with a clear error",
	.argument = "2",
	.intrusive = true,
	.needs_attach = true,
	.refuse = wants_level,
	.prepare = set_level,
};
REGISTER(fault, paranoid);
