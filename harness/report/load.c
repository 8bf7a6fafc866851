// SPDX-License-Identifier: GPL-2.0-only
#include "report/load.h"

#include <sys/stat.h>

#include "base/file.h"
#include "report/links.h"

#define MOST_SECONDS 1e9

static __printf(3, 4) int refuse(int err, const char *name, const char *fmt, ...)
{
	char *line __free = NULL, *printable __free = NULL;
	char cause[512];
	va_list args;

	va_start(args, fmt);
	vsnprintf(cause, sizeof(cause), fmt, args);
	va_end(args);
	line = xasprintf("%s: %s", name, cause);
	printable = text__printable(line);
	return fail(err, "%s", printable);
}

/* The first field that result__from_json() would quietly take for zero or for empty. */
static const char *wrong_field(const json_t *entry)
{
	static const char *const counts[] = { "emitted", "recorded", "reported_lost",
					      "unexplained" };
	static const char *const lists[] = { "findings", "notes", "streams" };
	const json_t *value = json_object_get(entry, "seconds");

	if (value && (!json_is_number(value) || json_number_value(value) < 0 ||
		      json_number_value(value) > MOST_SECONDS))
		return "seconds";
	for (size_t i = 0; i < ARRAY_SIZE(counts); i++) {
		value = json_object_get(entry, counts[i]);
		if (value && (!json_is_integer(value) || json_integer_value(value) < 0))
			return counts[i];
	}
	for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
		value = json_object_get(entry, lists[i]);
		if (value && !json_is_array(value))
			return lists[i];
	}
	return NULL;
}

/* What only a file of many results says of each. */
static int take_place(const struct results *results, struct result *result, const json_t *entry)
{
	const char *url = json_string_value(json_object_get(entry, "evidence"));
	json_t *run = json_object_get(entry, "run");

	result->run = results->runs ? (size_t)json_integer_value(run) : 0;
	if (results->runs &&
	    (!json_is_integer(run) || !json_is_object(json_array_get(results->runs, result->run))))
		return fail(-EINVAL, "\"run\" names none of the \"runs\"");
	if (results->base && url)
		result->kept_at = link__resolve(results->base, url);
	/* Older results have no link, but usually lie beside their evidence. */
	else if (results->base && result->folder && *basename(result->folder))
		result->kept_at = xasprintf("%s/%s", results->base, basename(result->folder));
	return 0;
}

static int take_cases(struct results *results, const char *name, const json_t *cases)
{
	json_t *entry;
	size_t i;

	if (json_array_size(cases) > RESULTS_MOST_CASES)
		return refuse(-E2BIG, name, "more than %u cases", RESULTS_MOST_CASES);
	json_array_foreach(cases, i, entry) {
		const char *wrong = wrong_field(entry);

		if (wrong)
			return refuse(-EINVAL, name, "case %zu: \"%s\" has a wrong value", i + 1,
				      wrong);
		if (result__from_json(vec_push(&results->cases), entry) ||
		    take_place(results, &results->cases.at[i], entry))
			return refuse(-EINVAL, name, "case %zu: %s", i + 1, last_error());
	}
	return 0;
}

static int take(struct results *results, const char *name, const json_t *json)
{
	json_t *format = json_object_get(json, "format"), *cases = json_object_get(json, "cases");
	json_t *environment = json_object_get(json, "environment");
	json_t *runs = json_object_get(json, "runs"), *bugs = json_object_get(json, "known_bugs");
	json_int_t not_run = json_integer_value(json_object_get(json, "not_run"));

	if (!json_is_integer(format))
		return refuse(-EINVAL, name, "not perftorture's results: no \"format\"");
	if (json_integer_value(format) != RESULTS_FORMAT)
		return refuse(-EINVAL, name,
			      "results of format %lld, but this perftorture reads format %d",
			      json_integer_value(format), RESULTS_FORMAT);
	if (!json_is_array(cases) || !json_is_object(environment))
		return refuse(-EINVAL, name, "not the results of a run: no \"%s\"",
			      json_is_array(cases) ? "environment" : "cases");
	if (json_array_size(runs) > RESULTS_MOST_RUNS)
		return refuse(-E2BIG, name, "more than %u runs", RESULTS_MOST_RUNS);
	results->environment = json_incref(environment);
	results->runs = json_array_size(runs) ? json_incref(runs) : NULL;
	results->known_bugs = json_is_object(bugs) ? json_incref(bugs) : NULL;
	results->strict = json_is_true(json_object_get(environment, "strict"));
	results->interrupted = json_is_true(json_object_get(json, "interrupted"));
	results->not_run = results->interrupted ? (u64)MIN(MAX(not_run, 0), UINT32_MAX) : 0;
	return take_cases(results, name, cases);
}

int results__parse(struct results *results, const char *name, const char *text, size_t size)
{
	json_error_t syntax;
	json_t *json;
	int err;

	if (!size)
		return refuse(-EINVAL, name, "it is empty");
	if (size > RESULTS_MOST_BYTES)
		return refuse(-EFBIG, name, "larger than %u MB", RESULTS_MOST_BYTES >> 20);
	json = json_loadb(text, size, JSON_REJECT_DUPLICATES, &syntax);
	if (!json)
		return refuse(-EINVAL, name, "not JSON: line %d: %s", syntax.line, syntax.text);
	err = take(results, name, json);
	json_decref(json);
	return err;
}

static int load_file(results_list *parts, const char *path)
{
	const char *file = streq(path, "-") ? "/dev/stdin" : path;
	char *base __free = link__base(path);
	struct results *part;
	size_t size;
	char *text __free = file__read(file, RESULTS_MOST_BYTES + 1, &size);
	int err;

	if (!text)
		return refuse(-errno, path, "%m");
	outputs__spare(file);
	part = vec_push(parts);
	part->base = base;
	err = results__parse(part, path, text, size);
	part->base = NULL;
	return err;
}

/* NOLINTNEXTLINE(misc-no-recursion): to RESULTS_MOST_DEPTH */
static int load_folder(results_list *parts, const char *folder, int depth)
{
	struct strv names __strv = {};
	int err = dir__list(folder, &names);

	if (err)
		return refuse(err, folder, "%s", strerror(-err));
	if (depth > RESULTS_MOST_DEPTH)
		return refuse(-ELOOP, folder, "more than %d folders deep", RESULTS_MOST_DEPTH);
	/* The evidence of one failure, which its run's results already tell of. */
	if (strv__has(&names, "scenario.ini"))
		return 0;
	for (size_t i = 0; !err && i < names.len; i++) {
		char *path __free = xasprintf("%s/%s", folder, names.at[i]);
		struct stat status;

		if (lstat(path, &status))
			err = refuse(-errno, path, "%m");
		else if (S_ISDIR(status.st_mode))
			err = load_folder(parts, path, depth + 1);
		else if (streq(strrchr(path, '.'), ".json") && !S_ISFIFO(status.st_mode))
			err = load_file(parts, path);
	}
	return err;
}

static int load_path(results_list *parts, const char *path)
{
	size_t before = parts->len;
	struct stat status;
	int err;

	if (stat(path, &status) || !S_ISDIR(status.st_mode))
		return load_file(parts, path);
	err = load_folder(parts, path, 0);
	if (!err && parts->len == before)
		return refuse(-ENOENT, path, "no results here: a run saves them with --json");
	return err;
}

int results__load(struct results *results, const struct strv *paths)
{
	results_list parts = {};
	size_t cases = 0;
	int err = 0;

	for (size_t i = 0; !err && i < paths->len; i++)
		err = load_path(&parts, paths->at[i]);
	vec_for_each(part, &parts)
		cases += part->cases.len;
	if (!err && cases > RESULTS_MOST_CASES)
		err = fail(-E2BIG, "more than %u cases in all", RESULTS_MOST_CASES);
	if (!err && parts.len)
		results__merge(results, &parts);
	if (!err && json_array_size(results->runs) > RESULTS_MOST_RUNS)
		err = fail(-E2BIG, "more than %u different runs", RESULTS_MOST_RUNS);
	vec_for_each(part, &parts)
		results__free(part);
	free(parts.at);
	return err;
}
