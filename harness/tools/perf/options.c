// SPDX-License-Identifier: GPL-2.0-only
#include "tools/perf/options.h"
#include "base/version.h"

struct parser {
	struct perf_options *options;
	char **at; /* the next word */
	const struct option_spec *specs;
	const struct strv *listed;
};

static bool is_one_of(const char *word, const char *choices)
{
	struct strv each __strv = {};

	strv__split(&each, choices);
	return strv__has(&each, word);
}

static bool next_is(char ***at, const char *word)
{
	bool is = streq(**at, word);

	*at += is;
	return is;
}

/* Past the options of a command that has commands of its own, to that one. */
static bool skip_to(char ***at, const char *word)
{
	for (char **next = *at; *next && !streq(*next, "--"); next++) {
		if (streq(*next, word)) {
			*at = next + 1;
			return true;
		}
		if (**next != '-' && (next == *at || *next[-1] != '-'))
			break;
	}
	return false;
}

static char **skip_global_options(char **at)
{
	for (; *at && **at == '-'; at++) {
		if (is_one_of(*at, "--debug --debug-file --debugfs-dir --buildid-dir") && at[1])
			at++;
		else if (!is_one_of(*at, "-p --paginate --no-pager") &&
			 !starts_with(*at, "--exec-path=") && !starts_with(*at, "--debugfs-dir="))
			break;
	}
	return at;
}

/* Returns where the command's options begin, if the words after perf's name are a command. */
static char **read_command(struct perf_options *options, char **at)
{
	const char *name;

	at = skip_global_options(at);
	name = *at;
	if (!name)
		return NULL;
	at++;
	options->command = options->tool = "record";
	if (streq(name, "kvm") && skip_to(&at, "stat")) {
		options->adds_events = true;
		options->tool = streq(*at, "live") ? "kvm-live" : "kvm-record";
		options->command = streq(*at, "live") ? "kvm stat live" : "record";
		return next_is(&at, "live") || next_is(&at, "record") ? at : NULL;
	}
	options->whole_machine = is_one_of(name, "sched lock kmem kwork timechart");
	options->adds_events = (options->whole_machine || is_one_of(name, "kvm mem c2c")) ?
				       skip_to(&at, "record") :
				       streq(name, "trace") && next_is(&at, "record");
	if (options->adds_events || streq(name, "record"))
		return at;
	options->command = options->tool = text__keep(name);
	return is_one_of(name, "stat trace top") ? at : NULL;
}

/* perf may sit behind a wrapper with options of its own, and in a shell's script. */
static char **find_command(struct perf_options *options, const struct strv *command,
			   struct strv *words)
{
	size_t outside = command->len;

	for (size_t i = 0; i < command->len; i++) {
		const char *word = command->at[i];

		if (strstr(word, " record ") ||
		    (i && strchr(word, ' ') && streq(command->at[i - 1], "-c"))) {
			outside = MIN(outside, i);
			strv__split(words, word);
		} else {
			strv__add(words, word);
		}
	}
	for (size_t i = 0; i < words->len; i++) {
		char **start = read_command(options, &words->at[i + 1]);

		options->program = i < outside ? (int)i : -1;
		if (start)
			return start;
	}
	*options = (struct perf_options){ .program = -1, .command = "record" };
	return words->len ? &words->at[1] : NULL;
}

static void add(struct parser *parser, struct given_option given, const char *attached)
{
	bool is_apart = given.spec->takes == VALUE && !attached && !given.negated;

	if (is_apart && !*parser->at)
		parser->options->mistake =
			text__keepf("perf's option --%s needs a value", given.spec->name);
	given.value = xstrdup(is_apart && *parser->at ? *parser->at++ : attached ? attached : "");
	*vec_push(&parser->options->given) = given;
}

static void parse_letters(struct parser *parser, const char *letters)
{
	for (; *letters; letters++) {
		const struct option_spec *spec = parser->specs;

		while (spec->name && spec->letter != *letters)
			spec++;
		if (!spec->name) {
			parser->options->mistake = text__keepf("perf %s has no option -%c",
							       parser->options->command, *letters);
			continue;
		}
		add(parser, (struct given_option){ spec, .by_letter = true },
		    spec->takes && letters[1] ? letters + 1 : NULL);
		if (spec->takes)
			return;
	}
}

enum match {
	NO_MATCH,
	ABBREVIATES,
	IS_EXACTLY
};

/* --no-NAME negates NAME, and --NAME negates no-NAME. */
static enum match match(const char *word, const char *name, bool *negated)
{
	char *opposite __free =
		starts_with(name, "no-") ? xstrdup(name + strlen("no-")) : xasprintf("no-%s", name);

	*negated = !starts_with(name, word);
	if (streq(word, name) || streq(word, opposite))
		return IS_EXACTLY;
	return starts_with(name, word) || starts_with(opposite, word) ? ABBREVIATES : NO_MATCH;
}

/* The option's whole name, among those that this perf lists or else among ours. NULL if none or
 * several. */
static const char *complete_name(struct parser *parser, const char *word, bool *negated)
{
	struct strv names __strv = {}, fitting __strv = {};
	bool negates;

	for (const struct option_spec *spec = parser->specs; spec->name; spec++) {
		if (match(word, spec->name, negated) == IS_EXACTLY)
			return spec->name;
		if (!parser->listed->len)
			strv__add_once(&names, spec->name);
	}
	strv__extend(&names, parser->listed->at);
	strv_for_each(name, &names) {
		enum match how = match(word, name, &negates);

		*negated = how ? negates : *negated;
		if (how == IS_EXACTLY)
			return text__keep(name);
		if (how)
			strv__add(&fitting, name);
	}
	if (fitting.len > 1)
		parser->options->mistake =
			text__keepf("perf's option --%s is ambiguous: it could be --%s or --%s",
				    word, fitting.at[0], fitting.at[1]);
	else if (!fitting.len && parser->listed->len)
		parser->options->mistake =
			text__keepf("perf %s has no option --%s", parser->options->command, word);
	return fitting.len == 1 ? text__keep(fitting.at[0]) : NULL;
}

/* Of two with one name, the last: --call-graph takes a value, and -g does not. */
static const struct option_spec *find_spec(const struct option_spec *specs, const char *name)
{
	static VEC(struct option_spec *) strangers;
	const struct option_spec *found = NULL;

	for (; specs->name; specs++)
		found = streq(specs->name, name) ? specs : found;
	vec_for_each(stranger, &strangers)
		found = !found && streq((*stranger)->name, name) ? *stranger : found;
	if (found)
		return found;
	*vec_push(&strangers) = xcalloc(1, sizeof(*found));
	*strangers.at[strangers.len - 1] =
		(struct option_spec){ .name = text__keep(name), .takes = ATTACHED_VALUE };
	return strangers.at[strangers.len - 1];
}

static void parse_long(struct parser *parser, const char *word)
{
	char *copy __free = xstrdup(word), *value = copy, *given = strsep(&value, "=");
	bool negated = false;
	const char *name = complete_name(parser, given, &negated);

	add(parser,
	    (struct given_option){ find_spec(parser->specs, name ? name : given),
				   .negated = name && negated },
	    value);
}

static bool ends_command(const char *word)
{
	return !word || strchr("|&;<>", *word ? *word : ' ') || starts_with(word, "2>");
}

static void parse(struct perf_options *options, const struct strv *command,
		  const struct perf_tool *perf, const struct strv *names)
{
	struct strv words __strv = {};
	struct parser parser = { options, find_command(options, command, &words) };

	parser.specs = option_specs__of(options->command);
	parser.listed = names ? names : perf_tool__options(perf, options->command);
	while (parser.at && !ends_command(*parser.at)) {
		const char *word = *parser.at++;
		bool is_option = word[0] == '-' && word[1] && !streq(word, "--");

		if (is_option && word[1] == '-') {
			parse_long(&parser, word + 2);
		} else if (is_option) {
			parse_letters(&parser, word + 1);
		} else if (streq(word, "record") && streq(options->tool, "stat") &&
			   !options->stat_record) {
			options->stat_record = true;
		} else if (streq(word, "--") ||
			   (options->tool && !is_one_of(word, "{events} {target}"))) {
			for (parser.at -= !streq(word, "--"); !ends_command(*parser.at);
			     parser.at++)
				strv__add(&options->rest, *parser.at);
		}
	}
	/* Another program's options are not ours to judge, nor those that a wrapping command takes
	 * itself. */
	if (!options->tool || options->adds_events)
		options->mistake = NULL;
}

void perf_options__parse(struct perf_options *options, const struct strv *command,
			 const struct perf_tool *perf)
{
	parse(options, command, perf, NULL);
}

void perf_options__parse_again(struct perf_options *options, const char *line, const char *uses)
{
	struct strv words __strv = {}, names __strv = {};

	strv__split(&words, line);
	strv__split(&names, uses);
	parse(options, &words, NULL, &names);
}

void perf_options__parse_line(struct perf_options *options, const char *command, const char *line)
{
	struct strv words __strv = {};

	strv__add(&words, "perf");
	strv__add(&words, command);
	strv__split(&words, line);
	perf_options__parse(options, &words, NULL);
}

void perf_options__free(struct perf_options *options)
{
	vec_for_each(given, &options->given)
		free(given->value);
	free(options->given.at);
	strv__free(&options->rest);
}

const char *perf_options__get(const struct perf_options *options, enum perf_option id)
{
	const char *value = NULL;

	vec_for_each(given, &options->given) {
		if (given->spec->id == id)
			value = given->negated ? NULL : given->value;
	}
	return value;
}

const char *perf_options__call_graph(const struct perf_options *options)
{
	const char *graph = perf_options__get(options, OPT_CALL_GRAPH);

	vec_for_each(option, &options->given) {
		if (graph && option->spec->id == OPT_CALL_GRAPH && *option->value)
			graph = option->value;
	}
	return graph;
}

const char *perf_options__named(const struct perf_options *options, const char *name)
{
	const char *value = NULL;

	vec_for_each(given, &options->given) {
		if (streq(given->spec->name, name))
			value = given->negated ? NULL : given->value;
	}
	return value;
}

char *given_option__spell(const struct given_option *given)
{
	const char *name = given->spec->name;
	bool drops_no = given->negated && starts_with(name, "no-");

	return xasprintf("--%s%s%s%s", given->negated && !drops_no ? "no-" : "",
			 name + (drops_no ? strlen("no-") : 0), *given->value ? "=" : "",
			 given->value);
}

const char *perf_options__describe(const struct perf_options *options)
{
	struct strv words __strv = {};

	vec_for_each(given, &options->given) {
		char *spelled __free = given_option__spell(given);

		strv__addf(&words, "%s%s", spelled + strlen("--"), *given->value ? "" : "=");
	}
	return text__adopt(strv__join(&words, " "));
}

const char *perf_options__names(const struct perf_options *options)
{
	struct strv names __strv = {};

	vec_for_each(given, &options->given) {
		if (!given->negated)
			strv__add(&names, given->spec->name);
	}
	return text__adopt(strv__join(&names, " "));
}

const char *perf_options__lack(const struct perf_options *options, const struct perf_tool *perf)
{
	const struct strv *listed = perf_tool__options(perf, options->command);

	vec_for_each(given, &options->given) {
		const struct option_spec *spec = given->spec;

		/* One that its version must have is tried, and it fails if it refuses that. */
		if (!listed->len || strv__has(listed, spec->name) || options->adds_events ||
		    (spec->since && version__at_least(perf->version, spec->since)))
			continue;
		return text__keepf(
			"this perf has no option --%s%s%s; --perf newest builds a newer one",
			spec->name, spec->since ? ", as every perf has from " : "",
			spec->since ? spec->since : "");
	}
	return NULL;
}

int perf_options__conflict(const struct perf_options *options)
{
	static const enum perf_option not_with_threads[] = { OPT_AIO, OPT_PER_THREAD, OPT_AFFINITY,
							     OPT_SWITCH_OUTPUT,
							     OPT_TIMESTAMP_FILENAME };
	bool pipe = streq(perf_options__get(options, OPT_OUTPUT), "-");

	for (size_t i = 0;
	     perf_options__get(options, OPT_THREADS) && i < ARRAY_SIZE(not_with_threads); i++) {
		if (pipe || perf_options__get(options, not_with_threads[i]))
			return fail(
				-EINVAL,
				"perf refuses --threads with a pipe, --aio, --per-thread, --affinity or a series of files");
	}
	if (pipe && perf_options__get(options, OPT_SWITCH_OUTPUT))
		return fail(-EINVAL, "a pipe cannot be a series of files");
	if (pipe && perf_options__get(options, OPT_AIO))
		return fail(-EINVAL, "--aio writes at offsets, which a pipe does not have");
	if (perf_options__get(options, OPT_COUNT) && perf_options__named(options, "freq"))
		return fail(-EINVAL, "perf takes a period or a frequency, but not both -c and -F");
	return 0;
}

const char *perf_options__others(const struct perf_options *options, const char *names)
{
	struct strv known __strv = {}, others __strv = {};

	strv__split(&known, names);
	vec_for_each(option, &options->given) {
		char *spelled __free = given_option__spell(option);

		spelled[strcspn(spelled, "=")] = '\0';
		if (!strv__has(&known, spelled + strlen("--")))
			strv__add_once(&others, spelled);
	}
	return others.len ? text__adopt(strv__join(&others, " ")) : NULL;
}
