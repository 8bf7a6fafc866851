// SPDX-License-Identifier: GPL-2.0-only
#include "recorder/perf_options.h"

static const struct known_option {
	char letter;
	const char *name;
	enum {
		NO_VALUE,
		VALUE,
		ATTACHED_VALUE
	} takes;
} known[] = {
	{ 'a', "all-cpus" },
	{ 'C', "cpu", VALUE },
	{ 'c', "count", VALUE },
	{ 'D', "delay", VALUE },
	{ 'e', "event", VALUE },
	{ 'F', "freq", VALUE },
	{ 'G', "cgroup", VALUE },
	{ 'g', "call-graph" },
	{ 'I', "intr-regs", ATTACHED_VALUE },
	{ 'i', "no-inherit" },
	{ 'j', "branch-filter", VALUE },
	{ 'k', "clockid", VALUE },
	{ 'm', "mmap-pages", VALUE },
	{ 'o', "output", VALUE },
	{ 'p', "pid", VALUE },
	{ 'r', "realtime", VALUE },
	{ 'S', "snapshot", ATTACHED_VALUE },
	{ 't', "tid", VALUE },
	{ 'u', "uid", VALUE },
	{ 'z', "compression-level", ATTACHED_VALUE },
	{ 0, "call-graph", VALUE },
	{ 0, "max-size", VALUE },
	{ 0, "mmap-flush", VALUE },
	{ 0, "synth", VALUE },
};

/* Each returns how many further words it used. */
static size_t parse_long(struct strv *options, const char *word, const char *next)
{
	for (size_t i = 0; next && i < ARRAY_SIZE(known); i++) {
		if (streq(known[i].name, word) && known[i].takes == VALUE) {
			strv__addf(options, "%s=%s", word, next);
			return 1;
		}
	}
	strv__addf(options, "%s%s", word, strchr(word, '=') ? "" : "=");
	return 0;
}

static size_t parse_letters(struct strv *options, const char *letters, const char *next)
{
	for (; *letters; letters++) {
		const struct known_option *option = known;
		bool in_next;

		while (option->letter && option->letter != *letters)
			option++;
		if (!option->letter)
			continue;
		in_next = option->takes == VALUE && !letters[1] && next;
		strv__addf(options, "%s=%s", option->name,
			   in_next	 ? next :
			   option->takes ? letters + 1 :
					   "");
		if (option->takes)
			return in_next;
	}
	return 0;
}

void perf_options__parse(struct strv *options, const struct strv *command)
{
	struct strv words __strv = {};
	size_t start = 0;

	/* The command may sit in a shell's script, behind a wrapper with options of its own. */
	strv_for_each(word, command) {
		if (strstr(word, " record "))
			strv__split(&words, word);
		else
			strv__add(&words, word);
	}
	while (start < words.len && !streq(words.at[start], "record"))
		start++;
	for (size_t i = start < words.len ? start + 1 : 1; i < words.len; i++) {
		const char *word = words.at[i];

		if (streq(word, "--") || streq(word, "|") || streq(word, "&&") || streq(word, ";"))
			break;
		if (starts_with(word, "--"))
			i += parse_long(options, word + 2, words.at[i + 1]);
		else if (word[0] == '-')
			i += parse_letters(options, word + 1, words.at[i + 1]);
	}
}

const char *perf_options__get(const struct strv *options, const char *name)
{
	for (size_t i = options->len; i--;) {
		if (starts_with(options->at[i], name) && options->at[i][strlen(name)] == '=')
			return options->at[i] + strlen(name) + 1;
	}
	return NULL;
}

const char *perf_options__conflict(const struct strv *options)
{
	static const char *const not_with_threads[] = { "aio", "per-thread", "affinity",
							"switch-output", "timestamp-filename" };
	bool pipe = streq(perf_options__get(options, "output"), "-");

	for (size_t i = 0;
	     perf_options__get(options, "threads") && i < ARRAY_SIZE(not_with_threads); i++) {
		if (pipe || perf_options__get(options, not_with_threads[i]))
			return "perf refuses --threads with a pipe, --aio, --per-thread, --affinity or a series of files";
	}
	if (pipe && perf_options__get(options, "switch-output"))
		return "a pipe cannot be a series of files";
	if (pipe && perf_options__get(options, "aio"))
		return "--aio writes at offsets, which a pipe does not have";
	return NULL;
}
