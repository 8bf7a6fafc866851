// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

#include <errno.h>
#include <sys/prctl.h>

static char *set_moment(struct strike *strike, const char *moment, u64 phases)
{
	strike->at_end = streq(moment, "end");
	if (strike->at_end)
		strike->phase = phases;
	else if (streq(moment, "start"))
		strike->phase = 1;
	else if (streq(moment, "middle"))
		strike->phase = phases / 2 + 1;
	else if (!streq(moment, "all") && (!text__to_u64(moment, &strike->phase) ||
					   !strike->phase || strike->phase > phases))
		return xasprintf(
			"the moment of %s must be start, middle, end, all or a phase from 1 to %" PRIu64
			", not '%s'",
			strike->fault->name, phases, moment);
	return NULL;
}

static char *parse_strike(struct strike *strike, char *text, u64 phases)
{
	char *argument = strsep(&text, "@"), *name = strsep(&argument, "=");
	struct strv names __strv = {};
	const struct fault *fault = NULL;
	const char *wanted;

	for_each_registered(fault, each) {
		strv__add(&names, each->name);
		fault = streq(each->name, name) ? each : fault;
	}
	if (!fault)
		return text__unknown("fault", name, &names);
	strike->fault = fault;
	if (argument && !fault->argument)
		return xasprintf("the fault %s takes no argument", name);
	if (text && !fault->moment)
		return xasprintf(
			"the fault %s strikes at the recorder's start, and takes no moment", name);
	strike->argument = argument ? text__keep(argument) : fault->argument;
	wanted = fault->refuse ? fault->refuse(strike->argument) : NULL;
	if (wanted)
		return xasprintf("the argument of %s must be %s, not '%s'", name, wanted,
				 strike->argument);
	return fault->moment ? set_moment(strike, text ? text : fault->moment, phases) : NULL;
}

char *strikes__parse(strike_list *strikes, const struct scenario *scenario)
{
	char *spaced __free = text__replace(scenario->faults ? scenario->faults : "", ",", " ");
	struct strv words __strv = {};

	strv__split(&words, spaced);
	strv_for_each(word, &words) {
		char *complaint = parse_strike(vec_push(strikes), word, scenario->phases);

		if (complaint)
			return complaint;
	}
	return NULL;
}

bool strike__hits(const struct strike *strike, u64 phase)
{
	return strike->fault->moment && (!strike->phase || strike->phase == phase);
}

const char *strike__misfit(const struct strike *strike, const struct scenario *scenario,
			   const struct habits *habits)
{
	const struct fault *fault = strike->fault;

	if (fault->needs_pipe && !habits->pipe_output)
		return "a recorder that writes to a pipe (-o -)";
	if (fault->needs_control && !habits->control)
		return "a recorder with a control channel";
	if (fault->needs_series && !habits->series)
		return "a recorder that writes a series of files (--switch-output)";
	if (fault->needs_attach && habits->launches)
		return "a recorder that attaches to a running workload";
	if (fault->needs_threads && (scenario->threads < 2 || scenario->processes))
		return "two or more threads in one process";
	return NULL;
}

const char *fault__wants_number(const char *argument)
{
	u64 number;

	return text__to_u64(argument, &number) && number <= INT32_MAX ? NULL : "a whole number";
}

long strike__number(const struct strike *strike)
{
	u64 number = 0;

	text__to_u64(strike->argument, &number);
	return (long)number;
}

void fault__doom(struct stage *stage)
{
	/* It will have no chance to report earlier loss afterwards. */
	if (!stage->history.overwrite && !stage->doomed) {
		/* It takes a whole period of closing stamps for one to reach each ring. */
		u64 rounds = MIN(MAX(stage->habits.period, 1), stage->scenario->events);

		while (rounds--)
			stage__closing_round(stage);
		stage__catch_up(stage);
	}
	stage->doomed = true;
	stage->history.ending.may_fail = true;
}

void fault__allow_refusal(struct stage *stage, struct strike *strike)
{
	stage->history.ending.may_fail = true;
}

int fault__limit(int resource, rlim_t most, unsigned long overriding_capability)
{
	const struct rlimit limit = { most, most };

	/* Only those who have the capability may drop it, and only they need to. */
	prctl(PR_CAPBSET_DROP, overriding_capability);
	return setrlimit((unsigned int)resource, &limit) ? -errno : 0;
}
