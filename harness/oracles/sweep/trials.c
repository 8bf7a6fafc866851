// SPDX-License-Identifier: GPL-2.0-only
/* Which options meet which inputs, for each value of the key "sweep". */
#include "oracles/sweep/sweep.h"

#define PAIRS 150
/* With one perf, the sweep "inputs" gives an option this share of them. The seed says which. */
#define ONE_IN 4
#define FLAT_REPORT "-q -g none --no-children"

/* An option with no dashes is a setting, which goes into a file. */
static void put_option(char **before, char **words, const char *option)
{
	if (*option == '-')
		text__append(words, " %s", option);
	else if (*option)
		text__append(before, "HOME=. perf config %s; export PERF_CONFIG=.perfconfig; ",
			     option);
}

static struct trial *add(trial_list *trials, const struct swept_command *command,
			 const struct input *input, const char *first, const char *second)
{
	char *before __free = xstrdup(""), *words __free = xstrdup(""), *line;
	bool has_own_cache = command->runs || streq(command->kind, "program");
	const char *after = input->after;

	put_option(&before, &words, first);
	put_option(&before, &words, second);
	/* It takes its inputs with no option. */
	if (streq(command->name, "diff"))
		after += strlen("-i ");
	line = xasprintf("%s%s%sperf %s%s%s%s %s%s%s", before,
			 has_own_cache ? "export HOME=$PWD; " : "", input->before, command->words,
			 words, command->fixed ? " " : "", command->fixed ?: "", after,
			 command->then ? " " : "", command->then ?: "");
	for (size_t i = 0; i < ARRAY_SIZE(input->filters) && input->filters[i].option; i++) {
		char *unfilled __free = line;

		line = text__replace(unfilled, text__keepf("{%s}", input->filters[i].option),
				     input->filters[i].value);
	}
	*vec_push(trials) = (struct trial){ command, input, { first, second }, text__adopt(line) };
	return &trials->at[trials->len - 1];
}

static void add_count(trial_list *trials, const struct swept_command *command,
		      const struct input *input, const char *option, u64 samples)
{
	bool is_script = streq(command->name, "script");
	struct trial *trial =
		add(trials, command, input, option,
		    is_script ? "--hide-call-graph -F tid,time" : FLAT_REPORT " -F sample,pid");

	trial->counts = is_script ? "lines" : "column";
	trial->samples = samples;
}

/* By symbol, the samples of a thread that is wanted meet those of others in one entry. */
static void add_shared_entries(trial_list *trials, const struct swept_command *command,
			       const struct input *input)
{
	struct trial *trial = add(trials, command, input, "--tid={tid} -F sample,sym", FLAT_REPORT);

	trial->counts = "column";
	trial->samples = input->filters[0].samples;
}

/* In whatever form, sort or filter, the samples that are shown are those that our reader finds. */
static void draw_counts(const struct swept_command *command, const input_list *inputs,
			const struct strv *options, trial_list *trials)
{
	vec_for_each(input, inputs) {
		if (!strstr(input->kinds, "counted"))
			continue;
		add_count(trials, command, input, "", input->samples);
		for (const struct filter *each = input->filters; each->option; each++)
			add_count(trials, command, input,
				  text__keepf("--%s={%s}", each->option, each->option),
				  each->samples);
	}
	if (streq(command->name, "report"))
		add_shared_entries(trials, command, inputs->at);
	strv_for_each(option, options) {
		if (starts_with(option, "--sort="))
			add_count(trials, command, inputs->at, text__keep(option),
				  inputs->at->samples);
	}
}

/* As --reltime is to --time: one that has another's name in its own is likely to modify it. */
static bool is_named_after(const char *option, const char *other)
{
	char *name __free = xasprintf("%.*s", (int)strcspn(other + 2, "="), other + 2);

	return *option == '-' && *other == '-' && !strchr(option, '=') && strchr(other, '=') &&
	       strstr(option, name) && !streq(option + 2, name);
}

static void draw_pairs(const struct swept_command *command, const input_list *inputs,
		       const struct strv *options, u64 seed, trial_list *trials)
{
	for (size_t i = 0; inputs->len && i < MIN(PAIRS, options->len * options->len / 2); i++) {
		const char *first = text__keep(options->at[random_next(&seed) % options->len]);
		const char *second = text__keep(options->at[random_next(&seed) % options->len]);

		add(trials, command, &inputs->at[random_next(&seed) % inputs->len], first, second);
	}
	strv_for_each(option, options) {
		strv_for_each(other, options) {
			if (is_named_after(option, other))
				add(trials, command, inputs->at, text__keep(option),
				    text__keep(other));
		}
	}
}

void sweep__draw(struct sweep *sweep, const struct swept_command *command, const input_list *inputs,
		 trial_list *trials)
{
	const char *how = scenario__value(&sweep->run->plan->scenario, SWEEP_KEY);
	u64 seed = sweep->run->plan->scenario.seed;
	size_t stride = sweep->perfs[SIDE_OLD] ? 1 : ONE_IN;
	struct strv options __strv = {};

	sweep__options(sweep, command, streq(how, "inputs"), &options);
	if (streq(how, "counts")) {
		draw_counts(command, inputs, &options, trials);
		return;
	}
	vec_for_each(input, inputs)
		add(trials, command, input, "", "");
	for (size_t i = 0; !streq(how, "pairs") && i < options.len; i++) {
		for (size_t k = 0; k < (streq(how, "inputs") ? inputs->len : 1); k++) {
			if (!k || (i + k + seed) % stride == 0)
				add(trials, command, &inputs->at[k], text__keep(options.at[i]), "");
		}
	}
	if (streq(how, "pairs"))
		draw_pairs(command, inputs, &options, seed, trials);
}
