// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

static int wants_level(const char *argument)
{
	return text__matches(argument, "^(-1|[0-4])$") ? 0 : fail(-EINVAL, "a level from -1 to 4");
}

static void set_level(struct run *run, struct injection *injection)
{
	/* The highest levels at which tracepoint data, whole CPUs and one's own tasks are allowed.
	 */
	long highest = !run->plan->carrier->unprivileged ? -1 :
		       run->plan->scope.system_wide	 ? 0 :
							   2;

	run__change_setting(run, "/proc/sys/kernel/perf_event_paranoid", injection->argument);
	run->drop_privilege = true;
	run__observe(run, ending, .may_fail = strtol(injection->argument, NULL, 10) > highest);
}

static const struct fault paranoid = {
	.name = "paranoid",
	.summary = "perf_event_paranoid is set to that, and the recorder has no privilege",
	.owes = "account for every event where the level allows recording, and otherwise stop with a clear error",
	.argument = "2",
	.intrusive = true,
	.needs_attach = true,
	.check_argument = wants_level,
	.prepare = set_level,
};
REGISTER(fault, paranoid);
