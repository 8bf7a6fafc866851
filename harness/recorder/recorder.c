// SPDX-License-Identifier: GPL-2.0-only
/* Finding an adapter, and filling in its command line. */
#include "recorder/recorder.h"

#include "stage/bearer.h"

const struct recorder *recorder__find(const char *name)
{
	for_each_registered(recorder, each) {
		if (streq(each->name, name))
			return each;
	}
	return NULL;
}

const struct recorder *recorder__recognise(const struct strv *command, int *perf_word)
{
	for (size_t i = 1; i < command->len; i++) {
		const struct recorder *recorder = recorder__find(command->at[i]);

		*perf_word = (int)i - 1;
		if (streq(command->at[i], "kvm") && streq(command->at[i + 1], "stat") &&
		    streq(command->at[i + 2], "live"))
			return recorder__find("kvm-live");
		if (recorder && recorder->is_perf && !streq(command->at[i + 1], "record"))
			return recorder;
	}
	*perf_word = -1;
	return recorder__find("record");
}

char *recorder__command(const struct scenario *scenario, const char *before, const char *after)
{
	return xasprintf("%s %s %s%s %s", before, scenario->options ? scenario->options : "",
			 scenario->ring ? "-m " : "", scenario->ring ? scenario->ring : "", after);
}

bool plan__mentions(const struct plan *plan, const char *text)
{
	strv_for_each(word, &plan->command) {
		if (strstr(word, text))
			return true;
	}
	return false;
}

static const char *selection(const struct plan *plan)
{
	return plan->scenario->select ? plan->scenario->select : plan->recorder->select;
}

static int first_allowed_cpu(void)
{
	struct cpus allowed = {};
	int cpu;

	cpus__allowed(&allowed);
	cpu = allowed.at[0];
	free(allowed.at);
	return cpu;
}

static void plan_target(struct plan *plan)
{
	const char *target = plan__mentions(plan, "{target}") ? plan->scenario->target : "";
	struct habits *habits = &plan->habits;

	habits->launches = streq(target, "launch") || plan__mentions(plan, "{workload}");
	habits->system_wide =
		streq(target, "system") || streq(target, "cpu") || streq(target, "cgroup");
	if (streq(target, "cpu"))
		*vec_push(&habits->only_cpus) = first_allowed_cpu();
}

const char *plan__make(struct plan *plan, const struct recorder *recorder,
		       const struct scenario *scenario, const struct perf_tool *perf)
{
	char *line __free =
		scenario->command ? xstrdup(scenario->command) : recorder->command(scenario, perf);
	const char *misfit;

	*plan = (struct plan){ scenario, perf, recorder };
	strv__split(&plan->command, line);
	plan->is_perf = plan__mentions(plan, "{perf}");
	plan->habits.control = plan__mentions(plan, "{control}");
	plan->habits.own_events = !plan__mentions(plan, "{events}") ||
				  plan__mentions(plan, "raw_syscalls:") ||
				  plan__mentions(plan, "page-faults");
	plan->habits.unfiltered = plan->habits.own_events || !strstr(selection(plan), "{filter}");
	plan->history.ring_bytes = scenario__ring_bytes(scenario->ring);
	plan->history.fits = scenario->fits;
	plan->history.flat_memory = scenario->flat_memory;
	plan_target(plan);
	misfit = recorder->plan(plan);
	if (!misfit && plan->habits.no_inherit && plan->habits.launches)
		return "a recorder that does not inherit sees none of a launched workload's threads; attach it instead";
	if (!misfit && streq(scenario->target, "cgroup") && !scenario->processes)
		return "the target cgroup needs streams that are processes";
	return misfit;
}

void plan__free(struct plan *plan)
{
	strv__free(&plan->command);
	strv__free(&plan->options);
	strv__free(&plan->facts);
	strv__free(&plan->features);
	free(plan->habits.only_cpus.at);
}

void recorder__select(const struct stage *stage, const struct plan *plan, const char *event,
		      struct strv *words)
{
	const char *filter = bearer__filter(stage->ledger);
	const char *silent = bearer__of(stage->ledger->carrier)->tracepoint ? SILENT_TRACEPOINT :
									      SILENT_SOFTWARE_EVENT;
	struct strv template __strv = {};

	strv__split(&template, selection(plan));
	strv_for_each(word, &template) {
		char *named __free = text__replace(word, "{event}", event);
		char *filled __free = text__replace(named, "{silent}", silent);

		if (!streq(word, "{filter}")) {
			strv__add(words, filled);
		} else if (filter) {
			strv__add(words, "--filter");
			strv__add(words, filter);
		}
	}
}

static void add_pids(const struct ledger *ledger, struct strv *words)
{
	struct strv pids __strv = {};
	char *list __free = NULL;

	strv__addf(&pids, "%u", ledger->pid);
	for (u32 i = 0; ledger->processes && i < ledger->streams; i++)
		strv__addf(&pids, "%u", ledger->slots[i].pid);
	list = strv__join(&pids, ",");
	strv__add(words, list);
}

static void add_target(const struct stage *stage, struct strv *words)
{
	const char *target = stage->scenario->target;

	if (stage->habits.launches) {
		strv__add(words, "--");
		stage__workload_command(stage, words);
	} else if (streq(target, "user")) {
		strv__addf(words, "--uid=%u", stage->ledger->uid);
	} else if (streq(target, "cpu")) {
		strv__addf(words, "--cpu=%d", stage->habits.only_cpus.at[0]);
	} else if (stage->habits.system_wide) {
		strv__add(words, "-a");
		if (stage->cgroup)
			strv__addf(words, "--cgroup=%s", stage->cgroup);
	} else {
		strv__add(words, "-p");
		add_pids(stage->ledger, words);
	}
}

static void add_meaning(const struct plan *plan, struct stage *stage, const char *placeholder,
			struct strv *words)
{
	if (streq(placeholder, "{events}") && plan->recorder->events)
		plan->recorder->events(stage, plan, words);
	else if (streq(placeholder, "{events}"))
		recorder__select(stage, plan, bearer__of(stage->ledger->carrier)->event, words);
	else if (streq(placeholder, "{target}"))
		add_target(stage, words);
	else if (streq(placeholder, "{workload}"))
		stage__workload_command(stage, words);
	else if (streq(placeholder, "{pid}"))
		add_pids(stage->ledger, words);
	else if (streq(placeholder, "{event}"))
		strv__add(words, bearer__of(stage->ledger->carrier)->event);
	else if (streq(placeholder, "{syscall}"))
		strv__addf(words, "%u", stage->ledger->syscall);
	else if (streq(placeholder, "{run}"))
		strv__addf(words, "%u", stage->ledger->run);
	else if (streq(placeholder, "{control}"))
		strv__add(words, stage__open_control(stage));
	else
		strv__add(words, streq(placeholder, "{perf}") ? plan->perf->path : stage->output);
}

static const char *placeholder_at(const char *text)
{
	static const char *const placeholders[] = { "{perf}",	 "{events}",   "{target}",
						    "{pid}",	 "{workload}", "{output}",
						    "{control}", "{event}",    "{syscall}",
						    "{run}" };

	for (size_t i = 0; i < ARRAY_SIZE(placeholders); i++) {
		if (starts_with(text, placeholders[i]))
			return placeholders[i];
	}
	return NULL;
}

/* A word with spaces in it is taken for a shell's script, and gets its fillings quoted. */
static void expand_within(const struct plan *plan, struct stage *stage, const char *word)
{
	char *filled __free = xstrdup("");

	for (const char *at = word; *at;) {
		const char *placeholder = placeholder_at(at);
		size_t plain = placeholder ? 0 : strcspn(at + 1, "{") + 1;
		struct strv words __strv = {};
		char *meaning __free = NULL;

		if (placeholder)
			add_meaning(plan, stage, placeholder, &words);
		meaning = strchr(word, ' ') ? strv__quote(&words) : strv__join(&words, " ");
		text__append(&filled, "%.*s%s", (int)plain, at, meaning);
		at += placeholder ? strlen(placeholder) : plain;
	}
	strv__add(&stage->spawn.argv, filled);
}

void plan__expand(const struct plan *plan, struct stage *stage)
{
	strv_for_each(word, &plan->command) {
		if (streq(word, placeholder_at(word)))
			add_meaning(plan, stage, word, &stage->spawn.argv);
		else
			expand_within(plan, stage, word);
	}
}
