// SPDX-License-Identifier: GPL-2.0-only
#include "evidence/lift.h"

#include <ctype.h>

#include "base/text.h"

#define BLOCK_WORDS 8192

static const char *text_of(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

/* Sets a field of one of the line's observations, unless the value is NULL. */
static void set(json_t *line, const char *observation, const char *field, json_t *value)
{
	if (value && !json_object_get(line, observation))
		json_object_set_new(line, observation, json_object());
	json_object_set(json_object_get(line, observation), field, value);
}

static void rename_key(json_t *object, const char *from, const char *to)
{
	if (!json_object_set(object, to, json_object_get(object, from)))
		json_object_del(object, from);
}

const char *lift__carrier(const char *name)
{
	return name && !strcasecmp(name, "fault") ? "page-fault" : name;
}

/* What an option promises now follows from the command line. The rest of it is kept. */
static void lift_promises(json_t *line, const json_t *old)
{
	set(line, "terms", "runs", json_object_get(old, "runs"));
	set(line, "terms", "limit_bytes", json_object_get(old, "limit_bytes"));
	if (text_of(old, "stack"))
		set(line, "terms", "stack_bytes", json_object_get(old, "stack_bytes"));
	if (!text_of(old, "compression"))
		set(line, "terms", "file_bytes", json_object_get(old, "file_bytes"));
	if (text_of(old, "all_build_ids") || text_of(old, "time_bounds"))
		set(line, "abilities", "lists_build_ids", json_true());
}

static void lift_effect(json_t *line, json_t *old)
{
	const char *name = text_of(old, "name");

	if (streq(name, "--switch-max-files")) {
		set(line, "kept_files", "finished", json_object_get(old, "least"));
		set(line, "kept_files", "kept", json_object_get(old, "got"));
	}
	if (streq(name, "--aio"))
		set(line, "abilities", "has_aio", json_true());
	if (streq(text_of(old, "what"), "caches of build ids"))
		json_object_set_new(
			old, "name",
			json_string(json_object_get(old, "most") ? "cache" : "cached-ids"));
}

static void lift_reader(json_t *old)
{
	static const char *const prints[] = { "stats",	   "times",  "exits", "count",
					      "copy",	   "script", "self",  "children",
					      "build-ids", "header", "folded" };
	size_t shows = (size_t)json_integer_value(json_object_get(old, "shows"));

	if (shows < ARRAY_SIZE(prints))
		json_object_set_new(old, "prints", json_string(prints[shows]));
	rename_key(old, "complaint", "said");
}

void lift__observations(json_t *line)
{
	json_t *segment = json_object_get(line, "segment");

	if (streq(text_of(json_object_get(line, "scenario"), "carrier"), "fault"))
		json_object_set_new(json_object_get(line, "scenario"), "carrier",
				    json_string("page-fault"));
	rename_key(json_object_get(line, "subject"), "options", "arguments");
	rename_key(line, "open", "event_open");
	lift_promises(line, json_object_get(line, "promises"));
	lift_effect(line, json_object_get(line, "effect"));
	lift_reader(json_object_get(line, "reader"));
	set(line, "abilities", "takes_pings",
	    json_object_get(json_object_get(line, "claims"), "has_wakeups"));
	set(line, "ending", "lacked_memory",
	    json_object_get(json_object_get(line, "messages"), "cannot_lock"));
	if (streq(text_of(json_object_get(line, "asked"), "field"), "defer_callchain"))
		set(line, "abilities", "defers_callchains", json_true());
	if (json_object_get(segment, "has_build_id"))
		set(line, "mapped_object", "path", json_object_get(segment, "path"));
	json_object_del(line, "promises");
	json_object_del(line, "asked");
	json_object_del(line, "claims");
}

/* The first twelve known bugs went by a letter. */
static const char *name_of_bug(const json_t *finding)
{
	static const char *const names[] = {
		"drop-lost-counts", "kvm-lost-records", "attach-enodev",     "attach-silent-exit",
		"drop-filter-leak", "ring-reread",	"compress-tail",     "compress-split-block",
		"record-spin",	    "switch-same-name", "pipe-tracing-data", "cpu-replug",
	};
	const char *name = text_of(finding, "known_bug_name") ?: text_of(finding, "known_bug");

	return text__matches(name, "^[A-L]$") ? names[*name - 'A'] : name;
}

void lift__result(json_t *result)
{
	json_t *finding;
	size_t i;

	json_array_foreach(json_object_get(result, "findings"), i, finding)
		json_object_set_new(finding, "known_bug", json_string(name_of_bug(finding)));
}

/* "FACT SIGN GLOB | GLOB" for a fact that is gone. Each glob takes the place of the "%". */
static const struct lifted_fact {
	const char *old, *fact, *glob;
} lifted_facts[] = {
	{ "options", "arguments", "*%*" }, { "status", "message", "* ended with % *" },
	{ "error", "message", "*: %" },	   { "how", "message", "* was given, but %" },
	{ "sees", "reader-showed", "%" },  { "carrier", "carrier", "%" },
};

/* A flag that is gone: what "yes" and "no" have become. */
static const char *const lifted_flags[][3] = {
	{ "files-overwritten", "files-lost > 0", "files-lost = 0" },
	{ "kernel-counted-them", "missing <= kernel-lost", "missing > kernel-lost" },
	{ "only-short-ids", "object = second", "object != second" },
	{ "no-arguments", "shown != * record*", "shown = * record*" },
};

static const char *lift_globs(const struct lifted_fact *lifted, bool differs, char *globs)
{
	char *text __free = xasprintf("%s %s", lifted->fact, differs ? "!=" : "=");

	for (char *glob; (glob = strsep(&globs, "|"));) {
		char *loose __free = NULL, *filled __free = NULL;

		text__trim(glob);
		if (strlen(glob) >= 2 && strchr("'\"", *glob) && glob[strlen(glob) - 1] == *glob) {
			glob[strlen(glob) - 1] = '\0';
			glob++;
		}
		/* "options" left some options and some values out. */
		loose = text__replace(glob, " ", streq(lifted->old, "options") ? "* " : " ");
		filled = text__replace(lifted->glob, "%",
				       streq(lifted->old, "carrier") ? lift__carrier(glob) : loose);
		text__append(&text, " %s%s", filled, globs ? " |" : "");
	}
	return text__keep(text);
}

const char *lift__condition(const char *condition)
{
	char *name __free = xstrdup(condition), *value = name + strcspn(name, "=!<>");
	bool differs = *value == '!';

	if (*value != '=' && !starts_with(value, "!="))
		return text__adopt(text__replace(condition, "sees", "reader-showed"));
	*value++ = '\0';
	value += *value == '=';
	text__trim(name);
	text__trim(value);
	text__lower(name, "_");
	for (size_t i = 0; i < ARRAY_SIZE(lifted_facts); i++) {
		if (streq(name, lifted_facts[i].old))
			return lift_globs(&lifted_facts[i], differs, value);
	}
	for (size_t i = 0; i < ARRAY_SIZE(lifted_flags); i++) {
		if (streq(name, lifted_flags[i][0]))
			return lifted_flags[i][(tolower((u8)*value) == 'n') == differs ? 1 : 2];
	}
	return text__keep(condition);
}

bool lift__drops_key(const char *key)
{
	return streq(key, "letter");
}

const char *lift__checksummed_name(const char *line)
{
	return text__matches(line, "^[0-9a-f]{16} [0-9]+ .") ?
		       strchr(strchr(line, ' ') + 1, ' ') + 1 :
		       NULL;
}

bool lift__checksum_holds(const char *line, const char *path)
{
	u64 block[BLOCK_WORDS] = {}, sum = 0, size = 0;
	FILE *in = fopen(path, "re");
	char *end;

	if (!in)
		return false;
	for (size_t got; (got = fread(block, 1, sizeof(block), in)); size += got) {
		for (size_t i = 0; i < howmany(got, sizeof(*block)); i++)
			sum = mix64(sum + le64toh(block[i])) + 1;
	}
	fclose(in);
	return strtoull(line, &end, 16) == sum && strtoull(end, NULL, 10) == size;
}
