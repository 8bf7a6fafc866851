// SPDX-License-Identifier: GPL-2.0-only
#include <getopt.h>

#include "cli/cli.h"

#define FIRST_CODE 256

static const struct command *running;

const struct command *command__find(const char *name)
{
	return registered__find(command, name);
}

void cli__refuse(const char *fmt, ...)
{
	char raw[2048];
	va_list args;

	va_start(args, fmt);
	vsnprintf(raw, sizeof(raw), fmt, args);
	va_end(args);
	die(EXIT_USAGE, "%s\nTry 'perftorture %s%s--help'.", text__printable(raw),
	    running ? running->name : "", running ? " " : "");
}

void cli__accept(int err)
{
	if (err)
		cli__refuse("%s", last_error());
}

void cli__add_options(option_list *list, const struct cli_option *options)
{
	for (; options->name; options++)
		*vec_push(list) = *options;
}

static bool is_optional(const struct cli_option *option)
{
	return option->argument && option->argument[0] == '[';
}

static _Noreturn void show_help(const option_list *options)
{
	printf("Usage: perftorture %s %s\n\n%s.\n\n", running->name, running->usage,
	       running->summary);
	if (running->details)
		printf("%s\n\n", running->details);
	puts("Options:");
	vec_for_each(option, options) {
		char *form __free = xasprintf("--%s%s%s", option->name,
					      option->argument && !is_optional(option) ? " " : "",
					      option->argument ?: "");

		if (option->help)
			printf("  %-22s %s\n", form, option->help);
	}
	printf("  %-22s %s\n", "--help", "this text");
	exit(output__close(stdout, "-") ? EXIT_BROKEN : EXIT_OK);
}

static void take(const struct cli_option *option, const char *value)
{
	if (option->flag)
		*option->flag = true;
	else if (option->text)
		*option->text = value ? value : "";
	else if (option->list)
		strv__add(option->list, value);
	else if (option->scenario)
		cli__accept(scenario__set(option->scenario, option->field ?: option->name,
					  value ? value : "yes"));
	else if (!text__to_u64(value, option->number) ||
		 (!*option->number && !streq(option->name, "seed")))
		cli__refuse("--%s takes a whole number from 1, not '%s'", option->name, value);
}

static _Noreturn void refuse_option(const option_list *options, const char *word)
{
	char *bare = xasprintf("%.*s", (int)strcspn(word, "="), word);
	struct strv names = {};

	if (optopt >= FIRST_CODE)
		cli__refuse("%s takes no value", bare);
	if (optopt)
		cli__refuse("unknown option '-%c'", optopt);
	vec_for_each(option, options) {
		if (option->help)
			strv__addf(&names, "--%s", option->name);
	}
	fail_unknown("option", bare, &names);
	cli__refuse("%s", last_error());
}

void cli__parse(option_list *options, int argc, char **argv, bool in_order, struct strv *operands)
{
	struct option *table __free = xcalloc(options->len + 2, sizeof(*table));
	int code;

	running = command__find(argv[0]);
	for (size_t i = 0; i < options->len; i++) {
		const struct cli_option *option = &options->at[i];

		table[i] = (struct option){ option->name,
					    is_optional(option) ? optional_argument :
					    option->argument	? required_argument :
								  no_argument,
					    NULL, FIRST_CODE + (int)i };
	}
	table[options->len] = (struct option){ "help", no_argument, NULL, 'h' };
	while ((code = getopt_long(argc, argv, in_order ? "+:h" : ":h", table, NULL)) != -1) {
		if (code == 'h')
			show_help(options);
		if (code == ':')
			cli__refuse("%s needs a value", argv[optind - 1]);
		if (code == '?')
			refuse_option(options, argv[optind - 1]);
		take(&options->at[code - FIRST_CODE], optarg);
	}
	if (!operands && optind < argc)
		cli__refuse("%s takes no argument such as '%s'", argv[0], argv[optind]);
	if (operands)
		strv__extend(operands, argv + optind);
	free(options->at);
}
