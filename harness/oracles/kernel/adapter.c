// SPDX-License-Identifier: GPL-2.0-only
/* The tool "kernel": an experiment stands where a recorder would. */
#include "base/version.h"
#include "oracles/kernel/experiment.h"
#include "run/machine/events.h"

#define KEY "experiment"

SCENARIO_KEY(experiment, KEY, FIELD_TEXT);

static const struct experiment *find(const char *name)
{
	return registered__find(experiment, name);
}

static int plan_experiment(struct plan *plan)
{
	const struct scenario *scenario = &plan->scenario;
	const char *name = scenario__value(scenario, KEY);
	const struct experiment *experiment = find(name);
	const char *workload = experiment && experiment->workload ? experiment->workload : "storm";
	struct strv names __strv = {};

	registered__names(experiment, &names);
	if (!experiment)
		return fail_unknown("experiment", name, &names);
	if (!streq(scenario->workload, workload) || scenario->processes)
		return fail(-EINVAL, "the experiment %s needs the workload %s, in threads",
			    experiment->name, workload);
	if (scenario->command || scenario->options || scenario->select || scenario->ring ||
	    scenario->faults || scenario->duration || scenario->inject || scenario->readers ||
	    !streq(scenario->target, "attach"))
		return fail(
			-EINVAL,
			"an experiment has no recorder, and so takes no command, options, ring, target, faults or duration");
	/* A kernel that is old enough to lack it may have a backport. Any other must have it. */
	if (experiment->since && !version__at_least(machine__get()->kernel, experiment->since) &&
	    !event__takes_flag(experiment->flag))
		plan->lack = text__keepf("what it tests came with Linux %s; run with --vm=newest",
					 experiment->since);
	strv__split(&plan->needs, experiment->needs);
	strv__add(&plan->needs, "ptrace"); /* for tasks__is_off_cpu() */
	plan->pacing.no_ring = true;
	plan->footprint.events = 5;
	return 0;
}

static void drive(struct run *run)
{
	struct lab *lab = lab__open(run);

	find(scenario__value(&run->plan->scenario, KEY))->run(lab);
	lab__close(lab);
}

static const struct adapter kernel = {
	.name = "kernel",
	.key = KEY,
	/* With its filter an event counts our stamps and nothing else, so counts are exact. */
	.carriers = "syscall",
	.select = "{filter}",
	.plan = plan_experiment,
	.drive = drive,
};
REGISTER(adapter, kernel);
