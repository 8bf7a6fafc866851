// SPDX-License-Identifier: GPL-2.0-only
/*
 * Several results as one. Those of one subject are shards of one run. Where the subjects differ,
 * each case keeps the number of its run, and gets a note of what it ran on.
 */
#include "report/load.h"
#include "report/render.h"

#define MOST_SHARDS_NAMED 15

/* Every value that the environments give a key, once each: "6.1, 6.12". */
static json_t *merge_value(const json_t *environments, const char *key, json_t *first)
{
	struct strv texts __strv = {};
	char *joined __free = NULL;
	bool differ = false;
	json_t *environment;
	size_t i;

	json_array_foreach(environments, i, environment) {
		json_t *value = json_object_get(environment, key);
		char *text __free = value ? json__display(value) : NULL;

		differ |= value && !json_equal(value, first);
		if (text)
			strv__add_once(&texts, text);
	}
	if (!differ || streq(key, "date"))
		return json_incref(first);
	joined = strv__join(&texts, ", ");
	return json_text(joined);
}

static json_t *merge_environments(const json_t *environments)
{
	json_t *merged = json_object(), *environment, *value;
	const char *key;
	size_t i;

	json_array_foreach(environments, i, environment) {
		json_object_foreach(environment, key, value) {
			if (!json_object_get(merged, key))
				json_object_set_new(merged, key,
						    merge_value(environments, key, value));
		}
	}
	return merged;
}

struct runs {
	json_t *numbers; /* by what makes a run one */
	json_t *shards;	 /* for each, a list of environments */
};

static size_t number_run(struct runs *runs, json_t *environment)
{
	char *identity __free = environment__subject(environment);
	size_t number;

	text__append(&identity, "\n%s", environment__text(environment, "architecture"));
	if (!json_object_get(runs->numbers, identity)) {
		json_object_set_new(runs->numbers, identity,
				    json_integer((json_int_t)json_array_size(runs->shards)));
		json_array_append_new(runs->shards, json_array());
	}
	number = (size_t)json_integer_value(json_object_get(runs->numbers, identity));
	json_array_append(json_array_get(runs->shards, number), environment);
	return number;
}

static void renumber(struct runs *runs, struct results *part)
{
	size_t count = part->runs ? json_array_size(part->runs) : 1;
	size_t *numbers __free = xcalloc(count, sizeof(*numbers));

	for (size_t i = 0; i < count; i++)
		numbers[i] = number_run(runs, part->runs ? json_array_get(part->runs, i) :
							   part->environment);
	vec_for_each(result, &part->cases)
		result->run = numbers[result->run];
}

static void keep_runs_apart(struct results *results, const struct runs *runs, results_list *parts)
{
	struct strv subjects __strv = {};
	char *all __free = NULL;
	json_t *shards;
	size_t i;

	results->runs = json_array();
	json_array_foreach(runs->shards, i, shards) {
		char *subject __free = environment__subject(json_array_get(shards, 0));

		json_array_append_new(results->runs, merge_environments(shards));
		strv__add_once(&subjects, subject);
	}
	all = strv__join(&subjects, "; ");
	json_object_set_new(results->environment, "subjects", json_text(all));
	/* The labels are in the subjects. Only one that was given to the whole stays. */
	if (parts->len > 1)
		json_object_del(results->environment, "label");
	vec_for_each(part, parts) {
		char *subject __free = environment__subject(part->environment);

		/* One that was merged before has its notes. */
		if (json_object_get(part->environment, "subjects"))
			continue;
		vec_for_each(result, &part->cases)
			result__note(result, "tested %s", subject);
	}
}

static void take_part(struct results *results, struct results *part)
{
	if (part->known_bugs && !results->known_bugs)
		results->known_bugs = json_object();
	json_object_update_missing(results->known_bugs, part->known_bugs);
	results->strict |= part->strict;
	results->interrupted |= part->interrupted;
	results->not_run += part->not_run;
	vec_for_each(result, &part->cases) {
		*vec_push(&results->cases) = *result;
		*result = (struct result){};
	}
}

/* The environment of a run lists the shards that it was merged from: "1/3, 3/3". */
static void add_missing_shards(struct strv *missing, const json_t *environment, bool is_one_of_many)
{
	char *list __free = text__replace(environment__text(environment, "shard"), ",", " ");
	char *subject __free = environment__subject(environment);
	struct strv present __strv = {};

	strv__split(&present, list);
	strv_for_each(shard, &present) {
		const char *slash = strchr(shard, '/');
		u64 count = 0;

		if (slash)
			text__to_u64(slash + 1, &count);
		for (u64 i = 1; i <= count && missing->len <= MOST_SHARDS_NAMED; i++) {
			char *name __free = xasprintf("%lu/%lu", i, count);
			bool is_there = strv__has(&present, name);

			if (is_one_of_many)
				text__append(&name, " of %s", subject);
			if (!is_there)
				strv__add_once(missing, name);
		}
	}
}

static char *name_missing_shards(const struct results *results)
{
	struct strv missing __strv = {};
	char *names __free = NULL;
	json_t *run;
	size_t i;

	if (!results->runs)
		add_missing_shards(&missing, results->environment, false);
	json_array_foreach(results->runs, i, run)
		add_missing_shards(&missing, run, true);
	if (!missing.len)
		return NULL;
	names = strv__join(&missing, ", ");
	return xasprintf("shard%s %s%s", missing.len > 1 ? "s" : "", names,
			 missing.len > MOST_SHARDS_NAMED ? " and perhaps more" : "");
}

void results__merge(struct results *results, results_list *parts)
{
	struct runs runs = { json_object(), json_array() };
	json_t *environments = json_array();
	bool cut_off = false;

	vec_for_each(part, parts) {
		json_array_append(environments, part->environment);
		cut_off |= part->interrupted && !part->not_run;
		/* What a killed run leaves names no subject. */
		if (part->cases.len || json_object_get(part->environment, "recorder"))
			renumber(&runs, part);
	}
	results->environment = merge_environments(environments);
	if (json_array_size(runs.shards) > 1)
		keep_runs_apart(results, &runs, parts);
	vec_for_each(part, parts)
		take_part(results, part);
	results->missing_shards = name_missing_shards(results);
	if (cut_off)
		results->not_run = 0;
	json_object_set_new(results->environment, "strict", json_boolean(results->strict));
	json_decref(environments);
	json_decref(runs.numbers);
	json_decref(runs.shards);
}
