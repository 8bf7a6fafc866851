// SPDX-License-Identifier: GPL-2.0-only
#include "run/plan/plan.h"
#include "formats/perfdata/perfdata.h"
#include "run/machine/events.h"
#include "run/machine/machine.h"
#include "run/oracle.h"

/* A recorder of one user's tasks wants a user that has a name. Only intrusive cases take it. */
#define NOBODY 65534

const struct adapter *adapter__find(const char *name)
{
	return registered__find(adapter, name);
}

bool plan__mentions(const struct plan *plan, const char *text)
{
	strv_for_each(word, &plan->command) {
		if (strstr(word, text))
			return true;
	}
	return false;
}

const char *plan__selection(const struct plan *plan)
{
	return plan->scenario.select ?: plan->adapter->select;
}

bool plan__is_intrusive(const struct plan *plan)
{
	vec_for_each(injection, &plan->injections) {
		if (injection->fault->intrusive)
			return true;
	}
	return plan->scope.system_wide || plan->scope.intrusive ||
	       streq(plan->scenario.target, "user");
}

bool plan__is_traced(const struct plan *plan)
{
	vec_for_each(injection, &plan->injections) {
		if (injection->fault->at_open)
			return true;
	}
	return !plan->control.pings && !plan->control.ready_pattern;
}

void plan__fill_ledger(const struct plan *plan, struct ledger *ledger)
{
	const struct scenario *scenario = &plan->scenario;

	ledger->carrier = plan->carrier->id;
	ledger->payload = streq(scenario->payload, "random") ? PAYLOAD_RANDOM :
			  streq(scenario->payload, "stack")  ? PAYLOAD_STACK :
							       PAYLOAD_PLAIN;
	/*
	 * What an overwrite ring or one CPU's ring must hold is known only for pinned streams.
	 */
	ledger->pinned = scenario->pinned || plan->terms.overwrite || plan->scope.only_cpus.len ||
			 plan->workload->pinned;
	ledger->processes = scenario->processes;
	ledger->uid = streq(scenario->target, "user") ? NOBODY : 0;
	ledger->first = scenario->first;
	ledger->syscall = plan->workload->syscall;
	ledger->writes = plan->workload->writes;
	ledger->short_lived = plan->workload->short_lived;
	for (u32 i = 0; i < ledger->streams; i++)
		ledger->slots[i].emitted = ledger->first;
}

static int find_workload(struct plan *plan)
{
	struct strv names __strv = {};

	plan->workload = workload__find(plan->scenario.workload);
	registered__names(workload, &names);
	return plan->workload ? 0 : fail_unknown("workload", plan->scenario.workload, &names);
}

static bool is_chosen(const struct adapter *adapter, const struct scenario *scenario)
{
	json_t *keys = adapter->key ? scenario__to_json(scenario) : NULL;
	bool is_set = keys && json_object_get(keys, adapter->key);

	json_decref(keys);
	return is_set;
}

static int find_adapter(struct plan *plan, const struct setup *setup)
{
	struct scenario *scenario = &plan->scenario;
	struct strv names __strv = {};

	for_each_registered(adapter, each) {
		strv__add(&names, each->name);
		if (streq(scenario->tool, DEFAULT_TOOL) && is_chosen(each, scenario))
			scenario->tool = each->name;
		if (each->key && is_chosen(each, scenario) != streq(scenario->tool, each->name))
			return fail(-EINVAL, "the tool %s and the key %s go together", each->name,
				    each->key);
	}
	plan->adapter = adapter__find(scenario->tool);
	if (!plan->adapter)
		return fail_unknown("tool", scenario->tool, &names);
	/* The reference recorder stands in where there is no perf, and none is needed here. */
	if (plan->adapter->drive)
		return setup->stand_in && setup->stand_in->unclaimed ?
			       fail(-EINVAL, "it tests the kernel, with no recorder") :
			       0;
	if (!setup->stand_in)
		return 0;
	plan->adapter = setup->stand_in;
	if ((!streq(scenario->tool, DEFAULT_TOOL) &&
	     !streq(scenario->tool, plan->adapter->further_tool)) ||
	    scenario->command || scenario->readers || scenario->inject || scenario->config)
		return fail(-EINVAL, "it tests a command of perf's own");
	return 0;
}

/* A ring is at least a page. Where that is more than was asked for, so must the bursts be. */
static void allow_for_large_pages(struct scenario *scenario)
{
	u64 asked;

	if (!scenario->ring || !strpbrk(scenario->ring, "kK") || scenario->fits)
		return;
	asked = MAX(strtoul(scenario->ring, NULL, 10), 4) * 1024;
	scenario->events *= MAX(machine__get()->page_size / asked, 1);
}

/* What follows from the placeholders alone. The adapter may know better. */
static void read_command(struct plan *plan)
{
	const struct scenario *scenario = &plan->scenario;
	char *line __free = scenario->command || plan->adapter->drive ?
				    xstrdup(scenario->command ?: "") :
				    plan->adapter->command(plan);
	char *family __free = xasprintf("%.*s", (int)strcspn(plan->carrier->event, ":") + 1,
					plan->carrier->event);
	struct scope *scope = &plan->scope;
	const char *target;

	strv__split(&plan->command, line);
	target = plan__mentions(plan, "{target}") ? scenario->target : "";
	plan->terms.launches = plan->terms.has_child =
		streq(target, "launch") || plan__mentions(plan, "{workload}");
	plan->terms.ring_bytes = scenario__ring_bytes(scenario->ring);
	plan->terms.user_wrote_it = scenario->command;
	plan->terms.user_selects = scenario->command && !plan__mentions(plan, "{events}");
	plan->control.channel = plan->control.pings = plan__mentions(plan, "{control}");
	scope->own_events = !plan__mentions(plan, "{events}") || plan__mentions(plan, family);
	scope->unfiltered = scope->own_events || !strstr(plan__selection(plan), "{filter}");
	scope->system_wide =
		streq(target, "system") || streq(target, "cpu") || streq(target, "cgroup");
	if (streq(target, "cpu"))
		*vec_push(&scope->only_cpus) = machine__get()->allowed.at[0];
}

static int check_soak(const struct plan *plan)
{
	if (!plan->destination.switches_on_signal || plan->terms.overwrite ||
	    plan->control.starts_disabled || plan->terms.may_quit)
		return fail(
			-EINVAL,
			"a soak needs a recorder that runs on, and starts a new file on SIGUSR2");
	vec_for_each(injection, &plan->injections) {
		if (injection->at_end || !injection->fault->overflows)
			return fail(
				-EINVAL,
				"the only fault of a soak is a stall, at any moment but the end");
	}
	return 0;
}

static int check_scope(const struct plan *plan)
{
	struct strv types __strv = {};

	if (plan->scope.no_inherit && plan->terms.launches)
		return fail(
			-EINVAL,
			"a recorder that does not inherit sees none of a launched workload's threads; attach it instead");
	if (plan->terms.no_stamps && (plan->terms.overwrite || plan->scenario.duration))
		return fail(-EINVAL,
			    "overwrite rings and soaks can be judged only by stamps; add {events}");
	strv__split(&types, plan->scenario.holds);
	strv_for_each(type, &types) {
		if (!perfdata__type_named(type))
			return fail(-EINVAL, "no type of record is called %s", type);
	}
	if (streq(plan->scenario.target, "cgroup") && !plan->scenario.processes)
		return fail(-EINVAL, "the target cgroup needs streams that are processes");
	return plan->scenario.duration ? check_soak(plan) : 0;
}

/* What the fault lacks in this recorder or scenario, or NULL. */
static const char *unfit_for_fault(const struct plan *plan, const struct fault *fault)
{
	if (fault->needs_pipe && plan->destination.where != TO_PIPE)
		return "a recorder that writes to a pipe";
	if (fault->needs_control && !plan->control.channel)
		return "a recorder with a control channel";
	if (fault->needs_series && !plan->destination.series)
		return "a recorder that writes a series of files";
	if (fault->needs_attach && plan->terms.launches)
		return "a recorder that attaches to a running workload";
	if (fault->needs_launch && !plan->terms.launches)
		return "a recorder that launches the workload";
	if (fault->needs_threads && (plan->scenario.threads < 2 || plan->scenario.processes))
		return "two or more threads in one process";
	return NULL;
}

static int add_fault(struct plan *plan, const struct injection *injection)
{
	const struct fault *fault = injection->fault;

	if (unfit_for_fault(plan, fault))
		return fail(-EINVAL, "the fault %s needs %s", fault->name,
			    unfit_for_fault(plan, fault));
	vec_for_each(other, &plan->injections) {
		bool together =
			!injection->phase || !other->phase || injection->phase == other->phase;

		if (other != injection && together && fault->freezes &&
		    (other->fault->freezes || other->fault->needs_a_live_recorder))
			return fail(-EINVAL, "the faults %s and %s cannot be injected in one phase",
				    fault->name, other->fault->name);
	}
	strv__split(&plan->needs, fault->needs);
	if ((injection->at_end || fault->stops) && plan->pacing.totals_at_exit &&
	    !plan->terms.overwrite)
		strv__add(&plan->needs, "lost-counts");
	plan->terms.must_overflow |=
		fault->overflows && !plan->pacing.no_ring && !plan->scenario.fits;
	if (fault->must_stop_recorder)
		plan->terms.must_fail = fault->name;
	return 0;
}

static void complete(struct plan *plan)
{
	plan->subject.recorder = plan->adapter->name;
	plan->lack = plan->workload->lack ?: plan->lack;
	plan->subject.is_system_wide = plan->scope.system_wide && plan->scenario.command;
	plan->terms.must_overflow |= plan->scenario.overflows;
	plan->terms.to_pipe = plan->destination.where == TO_PIPE;
	plan->terms.rings = plan->terms.rings_per_thread ? 2 * (plan->scenario.threads + 1) :
							   machine__get()->online.len;
	if (strstr(plan__selection(plan), "{silent}") && carrier__is_tracepoint(plan->carrier))
		strv__add(&plan->tracepoints, SILENT_TRACEPOINT);
	if (plan->scenario.heap_check && !plan->checks_own_heap) {
		strv__add(&plan->needs, "malloc-check");
		strv__split(&plan->env, "LD_PRELOAD=" MALLOC_CHECK_LIBRARY
					" GLIBC_TUNABLES=glibc.malloc.check=3");
	}
	if (plan__is_intrusive(plan))
		strv__add(&plan->needs, "intrusive");
	if (plan__is_traced(plan))
		strv__add(&plan->needs, "ptrace");
}

static int make_with(struct plan *plan, const struct scenario *scenario, const struct setup *setup,
		     const struct carrier *carrier)
{
	struct strv shown __strv = {};
	int err;

	*plan = (struct plan){ *scenario,
			       .carrier = carrier,
			       .perf = setup->perf,
			       .footprint.events = 3,
			       .destination.name = "perf.data",
			       .dialect.error = "^ *(Error|ERROR):",
			       .subject.is_stand_in = setup->stand_in };
	scenario__fill_defaults(&plan->scenario);
	allow_for_large_pages(&plan->scenario);
	err = find_workload(plan) ?: find_adapter(plan, setup);
	if (err)
		return err;
	if (plan->adapter->drive && !plan->adapter->carriers)
		return plan->adapter->plan(plan);
	strv__split(&shown, plan->adapter->carriers);
	if (carrier->in_guest != plan->workload->runs_guests ||
	    (shown.len && !strv__has(&shown, carrier->name)))
		return fail(-EINVAL, "the workload %s has no %s carrier that %s can show",
			    plan->scenario.workload, scenario->carrier ?: "such",
			    plan->adapter->name);
	plan->scenario.carrier = carrier->name;
	err = injections__parse(&plan->injections, &plan->scenario);
	if (err)
		return err;
	strv__split(&plan->needs, "proc perf-events");
	strv__add(&plan->needs, carrier->need);
	oracles__call(prepare, plan);
	read_command(plan);
	err = plan->adapter->plan(plan);
	for_each_registered(oracle, each) {
		if (!err && each->plan)
			err = each->plan(plan);
	}
	err = err ?: check_scope(plan);
	vec_for_each(injection, &plan->injections)
		err = err ?: add_fault(plan, injection);
	complete(plan);
	return err;
}

int plan__make(struct plan *plan, const struct scenario *scenario, const struct setup *setup,
	       bool unprivileged)
{
	const struct carrier *unselected = NULL;
	const char *reason = NULL;
	bool planned = false;

	if (scenario->carrier)
		return make_with(plan, scenario, setup, carrier__find(scenario->carrier));
	/* Of those that fail, the first that the adapter got to see has the best reason. */
	for (int round = !unprivileged; round <= 1; round++) {
		for (const struct carrier *each = NULL; (each = carrier__next(each));) {
			int err;

			if (!round && !each->unprivileged)
				continue;
			err = make_with(plan, scenario, setup, each);
			if (!err && !plan->terms.no_stamps)
				return 0;
			if (!err && !unselected)
				unselected = each;
			if (err && !planned)
				reason = text__keep(last_error());
			planned |= round && plan->scenario.carrier;
			plan__free(plan);
		}
	}
	if (!unselected)
		return fail(-EINVAL, "%s", reason);
	/* The command selects the event of no carrier, so the tap is all that is left. */
	return make_with(plan, scenario, setup, unselected);
}

void plan__free(struct plan *plan)
{
	strv__free(&plan->command);
	strv__free(&plan->env);
	strv__free(&plan->needs);
	strv__free(&plan->wishes);
	strv__free(&plan->tracepoints);
	strv__free(&plan->unclaimed);
	free(plan->scope.only_cpus.at);
	free(plan->injections.at);
	free(plan->patterns.at);
	*plan = (struct plan){};
}

int scenario__check(const struct scenario *scenario, const struct setup *setup)
{
	struct plan plan __plan = {};

	return plan__make(&plan, scenario, setup, false);
}
