// SPDX-License-Identifier: GPL-2.0-only
/* Filling in the placeholders of the recorder's command line. */
#include "run/machine/events.h"
#include "run/run.h"

void run__add_selection(const struct run *run, const char *event, const char *filter_option,
			struct strv *words)
{
	const struct carrier *carrier = run->plan->carrier;
	const char *filter = carrier__filter(carrier, run->ledger);
	struct strv template __strv = {};

	strv__split(&template, plan__selection(run->plan));
	strv_for_each(word, &template) {
		char *named __free = text__replace(word, "{event}", event);
		char *filled __free =
			text__replace(named, "{silent}",
				      carrier__is_tracepoint(carrier) ? SILENT_TRACEPOINT :
									SILENT_SOFTWARE_EVENT);

		if (!streq(word, "{filter}")) {
			strv__add(words, filled);
		} else if (filter) {
			strv__add(words, filter_option);
			strv__add(words, filter);
		}
	}
}

static void add_ids(const struct ledger *ledger, bool threads, struct strv *words)
{
	struct strv ids __strv = {};
	char *list __free = NULL;

	if (!threads)
		strv__addf(&ids, "%u", ledger->pid);
	for (u32 i = 0; (threads || ledger->processes) && i < ledger->streams; i++)
		strv__addf(&ids, "%u", threads ? ledger->slots[i].tid : ledger->slots[i].pid);
	list = strv__join(&ids, ",");
	strv__add(words, list);
}

void run__add_pids(const struct run *run, struct strv *words)
{
	add_ids(run->ledger, false, words);
}

/* A reader for each CPU's ring, which runs on the next CPU. */
static void add_masks(struct strv *words)
{
	const struct cpus *online = &machine__get()->online;
	char *masks __free = xstrdup("");

	for (size_t i = 0; i < online->len; i++)
		text__append(&masks, "%s%d/%d", i ? ":" : "", online->at[i],
			     online->at[(i + 1) % online->len]);
	strv__add(words, masks);
}

static void add_meaning(struct run *run, const char *placeholder, struct strv *words)
{
	const struct plan *plan = run->plan;

	if (streq(placeholder, "{events}"))
		plan->adapter->events(run, words);
	else if (streq(placeholder, "{target}"))
		plan->adapter->target(run, words);
	else if (streq(placeholder, "{workload}"))
		run__workload_command(run, words);
	else if (streq(placeholder, "{pid}") || streq(placeholder, "{tid}"))
		add_ids(run->ledger, streq(placeholder, "{tid}"), words);
	else if (streq(placeholder, "{event}"))
		strv__add(words, plan->carrier->event);
	else if (streq(placeholder, "{syscall}"))
		strv__addf(words, "%u", run->ledger->syscall);
	else if (streq(placeholder, "{run}"))
		strv__addf(words, "%u", run->ledger->run);
	else if (streq(placeholder, "{masks}"))
		add_masks(words);
	else if (streq(placeholder, "{control}"))
		strv__add(words, run__open_control(run));
	else
		strv__add(words, streq(placeholder, "{perf}") ? plan->program : run->output);
}

static const char *placeholder_at(const char *text)
{
	static const char *const placeholders[] = { "{perf}",	 "{events}",   "{target}",
						    "{pid}",	 "{workload}", "{output}",
						    "{control}", "{event}",    "{syscall}",
						    "{run}",	 "{tid}",      "{masks}" };

	for (size_t i = 0; i < ARRAY_SIZE(placeholders); i++) {
		if (starts_with(text, placeholders[i]))
			return placeholders[i];
	}
	return NULL;
}

/* A word with spaces in it is taken for a shell's script, and gets its fillings quoted. */
static void expand_within(struct run *run, const char *word)
{
	char *filled __free = xstrdup("");

	for (const char *at = word; *at;) {
		const char *placeholder = placeholder_at(at);
		size_t plain = placeholder ? 0 : strcspn(at + 1, "{") + 1;
		struct strv words __strv = {};
		char *meaning __free = NULL;

		if (placeholder)
			add_meaning(run, placeholder, &words);
		meaning = strchr(word, ' ') ? strv__quote(&words) : strv__join(&words, " ");
		text__append(&filled, "%.*s%s", (int)plain, at, meaning);
		at += placeholder ? strlen(placeholder) : plain;
	}
	strv__add(&run->spawn.argv, filled);
}

void run__expand_command(struct run *run)
{
	strv_for_each(word, &run->plan->command) {
		if (streq(word, placeholder_at(word)))
			add_meaning(run, word, &run->spawn.argv);
		else
			expand_within(run, word);
	}
}
