// SPDX-License-Identifier: GPL-2.0-only
#include "run/setup.h"

#include <unistd.h>

#include "stage/bearer.h"

static char *find_workload(struct setup *setup)
{
	struct strv names __strv = {};

	setup->workload = workload__find(setup->scenario.workload);
	for_each_registered(workload, each)
		strv__add(&names, each->name);
	return setup->workload ? NULL : text__unknown("workload", setup->scenario.workload, &names);
}

static char *find_recorder(const struct scenario *scenario, const struct settings *settings,
			   const struct recorder **recorder)
{
	struct strv names __strv = {};

	*recorder = recorder__find(scenario->tool);
	for_each_registered(recorder, each) {
		if (each->is_perf)
			strv__add(&names, each->name);
	}
	if (!*recorder || !(*recorder)->is_perf)
		return text__unknown("tool", scenario->tool, &names);
	if (!settings->recorder)
		return NULL;
	*recorder = settings->recorder;
	if (!streq(scenario->tool, "record") || scenario->command || scenario->readers ||
	    scenario->inject)
		return xstrdup("it tests a command of perf's own");
	return NULL;
}

static char *choose_carrier(struct setup *setup, const struct recorder *recorder,
			    bool can_fall_back)
{
	struct scenario *scenario = &setup->scenario;
	unsigned int usable =
		setup->workload->carriers & (recorder->carriers ? recorder->carriers : ~0u);
	bool names_tracepoints = (scenario->select && strstr(scenario->select, "syscalls:")) ||
				 (scenario->command && (strstr(scenario->command, "syscalls:") ||
							!strstr(scenario->command, "{events}")));

	if (scenario->carrier)
		usable &= 1u << bearer__carrier(scenario->carrier);
	else if (can_fall_back && !names_tracepoints && usable & 1u << CARRIER_FAULT)
		usable = 1u << CARRIER_FAULT;
	if (!usable)
		return xasprintf("the workload %s has no %s carrier that %s can show",
				 scenario->workload, scenario->carrier ? scenario->carrier : "such",
				 recorder->name);
	setup->carrier = (enum carrier)__builtin_ctz(usable);
	scenario->carrier = bearer__of(setup->carrier)->carrier;
	return NULL;
}

static char *check_strikes(const struct setup *setup)
{
	vec_for_each(strike, &setup->strikes) {
		const struct fault *fault = strike->fault;
		const char *misfit = strike__misfit(strike, &setup->scenario, &setup->plan.habits);

		if (misfit)
			return xasprintf("the fault %s needs %s", fault->name, misfit);
		vec_for_each(other, &setup->strikes) {
			bool together =
				!strike->phase || !other->phase || strike->phase == other->phase;

			if (other != strike && together && fault->freezes &&
			    (other->fault->freezes || other->fault->needs_a_live_recorder))
				return xasprintf("the faults %s and %s cannot strike in one phase",
						 fault->name, other->fault->name);
		}
	}
	return NULL;
}

static const char *unfit_for_soak(const struct setup *setup)
{
	const struct plan *plan = &setup->plan;

	if (!plan->habits.switches_on_signal || plan->history.overwrite ||
	    plan->habits.starts_disabled || plan->history.ending.may_quit)
		return "a soak needs a recorder that runs on, and starts a new file on SIGUSR2 (--switch-output)";
	vec_for_each(strike, &setup->strikes) {
		if (strike->at_end || !strike->fault->overflows)
			return "the only fault of a soak is a stall, at any moment but the end";
	}
	return NULL;
}

/* A ring is at least a page. Where that is more than was asked for, so must the bursts be. */
static void allow_for_large_pages(struct scenario *scenario)
{
	u64 page = (u64)sysconf(_SC_PAGESIZE), asked;

	if (!scenario->ring || !strpbrk(scenario->ring, "kK") || scenario->fits)
		return;
	asked = MAX(strtoul(scenario->ring, NULL, 10), 4) * 1024;
	scenario->events *= MAX(page / asked, 1);
}

char *setup__make(struct setup *setup, const struct scenario *scenario,
		  const struct settings *settings, bool can_fall_back)
{
	const struct recorder *recorder = NULL;
	const char *misfit;
	char *complaint;

	*setup = (struct setup){ .scenario = *scenario };
	scenario__fill_defaults(&setup->scenario);
	allow_for_large_pages(&setup->scenario);
	complaint = find_workload(setup);
	if (!complaint)
		complaint = find_recorder(&setup->scenario, settings, &recorder);
	if (!complaint)
		complaint = choose_carrier(setup, recorder, can_fall_back);
	if (!complaint)
		complaint = strikes__parse(&setup->strikes, &setup->scenario);
	if (complaint)
		return complaint;
	misfit = plan__make(&setup->plan, recorder, &setup->scenario, &settings->perf);
	if (!misfit && setup->scenario.duration)
		misfit = unfit_for_soak(setup);
	return misfit ? xstrdup(misfit) : check_strikes(setup);
}

void setup__free(struct setup *setup)
{
	plan__free(&setup->plan);
	free(setup->strikes.at);
}

char *scenario__complaint(const struct scenario *scenario, const struct settings *settings)
{
	struct setup setup;
	char *complaint = setup__make(&setup, scenario, settings, false);

	setup__free(&setup);
	return complaint;
}

bool setup__is_intrusive(const struct setup *setup)
{
	vec_for_each(strike, &setup->strikes) {
		if (strike->fault->intrusive)
			return true;
	}
	return setup->plan.habits.system_wide || setup->plan.habits.intrusive ||
	       streq(setup->scenario.target, "user");
}
