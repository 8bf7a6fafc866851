// SPDX-License-Identifier: GPL-2.0-only
#include "report/render.h"

void xml__put(FILE *out, const char *text)
{
	char *printable __free = text__printable(text ? text : "");

	for (const char *at = printable; *at; at++) {
		if (strchr("<>&\"'", *at))
			fprintf(out, "&#%d;", *at);
		else
			fputc(*at, out);
	}
}

void xml__wrap(FILE *out, const char *before, const char *text, const char *after)
{
	if (!text)
		return;
	fputs(before, out);
	xml__put(out, text);
	fputs(after, out);
}

char *json__display(const json_t *value)
{
	char *text;

	if (json_is_string(value))
		return xstrdup(json_string_value(value));
	if (json_is_boolean(value))
		return xstrdup(json_is_true(value) ? "yes" : "no");
	text = json_dumps(value, JSON_ENCODE_ANY);
	return text ? text : xstrdup("");
}

struct figure figure(u64 number)
{
	struct figure figure = {};
	char digits[24], *to = figure.text;
	int len = snprintf(digits, sizeof(digits), "%" PRIu64, number);

	for (int i = 0; i < len; i++) {
		if (i && (len - i) % 3 == 0)
			*to++ = ',';
		*to++ = digits[i];
	}
	return figure;
}

const char *results__outcome(const struct results *results)
{
	switch (results__exit_code(results)) {
	case EXIT_OK:
		return "passed";
	case EXIT_FINDING:
		return "failed";
	case EXIT_SKIPPED:
		return "nothing tested";
	default:
		return "incomplete";
	}
}

char *result__area(const struct result *result)
{
	return xasprintf("%.*s", (int)strcspn(result->name, "/"), result->name);
}

const struct finding *result__chief_finding(const struct result *result)
{
	vec_for_each(finding, &result->findings) {
		if (!finding->known_bug)
			return finding;
	}
	return result->findings.len ? result->findings.at : NULL;
}

group_list results__group(const struct results *results, char *(*key)(const struct result *))
{
	json_t *places = json_object();
	group_list groups = {};

	vec_for_each(result, &results->cases) {
		char *text __free = key(result);
		json_t *place = text ? json_object_get(places, text) : NULL;
		size_t index = place ? (size_t)json_integer_value(place) : SIZE_MAX;

		if (!text)
			continue;
		if (index >= groups.len) {
			index = groups.len;
			json_object_set_new_nocheck(places, text, json_integer((json_int_t)index));
			vec_push(&groups)->key = xstrdup(text);
		}
		/* NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers */
		*vec_push(&groups.at[index].members) = result;
	}
	json_decref(places);
	return groups;
}

char *result__name(const struct result *result)
{
	return xstrdup(result->name);
}

char *result__skip_reason(const struct result *result)
{
	if (result->verdict != VERDICT_SKIP)
		return NULL;
	return xstrdup(result->reason ? result->reason : "no reason was given");
}

void groups__free(group_list *groups)
{
	vec_for_each(group, groups) {
		free(group->key);
		free(group->members.at);
	}
	free(groups->at);
}
