// SPDX-License-Identifier: GPL-2.0-only
#include "run/plan/fault.h"

static int set_moment(struct injection *injection, const char *moment, u64 phases)
{
	injection->at_end = streq(moment, "end");
	if (injection->at_end)
		injection->phase = phases;
	else if (streq(moment, "start"))
		injection->phase = 1;
	else if (streq(moment, "middle"))
		injection->phase = phases / 2 + 1;
	else if (!streq(moment, "all") && (!text__to_u64(moment, &injection->phase) ||
					   !injection->phase || injection->phase > phases))
		return fail(
			-EINVAL,
			"the moment of %s must be start, middle, end, all or a phase from 1 to %lu, not '%s'",
			injection->fault->name, phases, moment);
	return 0;
}

static int parse_injection(struct injection *injection, char *text, u64 phases)
{
	char *argument = strsep(&text, "@"), *name = strsep(&argument, "=");
	struct strv names __strv = {};
	const struct fault *fault = registered__find(fault, name);

	registered__names(fault, &names);
	if (!fault)
		return fail_unknown("fault", name, &names);
	injection->fault = fault;
	if (argument && !fault->argument)
		return fail(-EINVAL, "the fault %s takes no argument", name);
	if (text && !fault->moment)
		return fail(-EINVAL,
			    "the fault %s comes at the recorder's start, and takes no moment",
			    name);
	injection->argument = argument ? text__keep(argument) : fault->argument;
	if (fault->check_argument && fault->check_argument(injection->argument))
		return fail(-EINVAL, "the argument of %s must be %s, not '%s'", name, last_error(),
			    injection->argument);
	return fault->moment ? set_moment(injection, text ? text : fault->moment, phases) : 0;
}

int injections__parse(injection_list *injections, const struct scenario *scenario)
{
	char *spaced __free = text__replace(scenario->faults ?: "", ",", " ");
	struct strv words __strv = {};

	strv__split(&words, spaced);
	strv_for_each(word, &words) {
		int err = parse_injection(vec_push(injections), word, scenario->phases);

		if (err)
			return err;
	}
	return 0;
}

bool injection__hits(const struct injection *injection, u64 phase)
{
	return injection->fault->moment && (!injection->phase || injection->phase == phase);
}

int fault__wants_number(const char *argument)
{
	u64 number;

	return text__to_u64(argument, &number) && number <= INT32_MAX ?
		       0 :
		       fail(-EINVAL, "a whole number");
}

long injection__number(const struct injection *injection)
{
	u64 number = 0;

	text__to_u64(injection->argument, &number);
	return (long)number;
}
