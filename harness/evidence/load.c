// SPDX-License-Identifier: GPL-2.0-only
/* A folder can be a stranger's, so all that checkers rely on is tested here. */
#include <limits.h>
#include <unistd.h>

#include "evidence/evidence.h"
#include "evidence/lift.h"

/* Room for a kernel log of 1 MB, every byte of it escaped. */
#define LINE_LIMIT (8 << 20)

/* Room for any one observation. */
#define MOST_WORDS 256

typedef VEC(char) any_list;

static void *find(const struct evidence *evidence, const struct observation *type)
{
	vec_for_each(other, &evidence->others) {
		if (other->type == type)
			return other->value;
	}
	return type->member ? (char *)evidence + type->member : NULL;
}

const void *evidence__find(const struct evidence *evidence, const struct observation *type)
{
	static const u64 zeros[MOST_WORDS];

	return find(evidence, type) ?: zeros;
}

void *evidence__next(struct evidence *evidence, const struct observation *type)
{
	void *value = find(evidence, type);
	any_list list;

	if (!value) {
		value = xcalloc(1, MAX(type->size, sizeof(list)));
		*vec_push(&evidence->others) = (struct observed){ type, value };
	}
	if (!type->is_list)
		return value;
	memcpy(&list, value, sizeof(list));
	list.at = vec__grow(list.at, list.len++, type->size);
	memcpy(value, &list, sizeof(list));
	return list.at + (list.len - 1) * type->size;
}

/* One that is no list counts as a list of one. */
static any_list elements_of(const struct evidence *evidence, const struct observation *type)
{
	any_list list = { find(evidence, type), 1 };

	if (list.at && type->is_list)
		memcpy(&list, find(evidence, type), sizeof(list));
	return list.at ? list : (any_list){};
}

static bool set_value(struct evidence *evidence, enum value_type type, void *value,
		      const json_t *json)
{
	json_int_t number = json_integer_value(json);

	switch (type) {
	case VALUE_FLAG:
		*(bool *)value = json_is_true(json);
		return json_is_boolean(json);
	case VALUE_INT:
		*(int *)value = (int)number;
		return json_is_integer(json) && number > INT_MIN && number <= INT_MAX;
	case VALUE_U32:
		*(u32 *)value = (u32)number;
		return json_is_integer(json) && number == (u32)number;
	case VALUE_U64:
		*(u64 *)value = (u64)number;
		return json_is_integer(json);
	case VALUE_REAL:
		*(double *)value = json_number_value(json);
		return json_is_number(json);
	case VALUE_TEXT:
		strv__add(&evidence->texts, json_is_string(json) ? json_string_value(json) : "");
		*(const char **)value = evidence->texts.at[evidence->texts.len - 1];
		return json_is_string(json);
	}
	return false;
}

static int take_observation(struct evidence *evidence, const char *name, const json_t *fields)
{
	const struct observation *type = registered__find(observation, name);
	struct strv required __strv = {};
	char *into;

	if (!type)
		return fail(-EINVAL, "no observation is called '%.40s'", name);
	strv__split(&required, type->required);
	into = evidence__next(evidence, type);
	for (const struct observation_field *field = type->fields(); field->name; field++) {
		const json_t *value = json_object_get(fields, field->name);

		if (!value && strv__has(&required, field->name))
			return fail(-EINVAL, "the %s has no %s", name, field->name);
		if (value && !set_value(evidence, field->type, into + field->offset, value))
			return fail(-EINVAL, "%s has a value of the wrong type", field->name);
	}
	return 0;
}

static int take_scenario(struct evidence *evidence, json_t *fields)
{
	const char *key;
	json_t *value;

	json_object_foreach(fields, key, value) {
		if (scenario__set(&evidence->scenario, key, json_string_value(value) ?: ""))
			return -EINVAL;
	}
	return 0;
}

static int take_format(const json_t *line, json_int_t *format)
{
	*format = json_integer_value(json_object_get(line, "format"));
	if (*format > EVIDENCE_FORMAT)
		return fail(-EINVAL, "its format is newer than this perftorture reads");
	return *format > 0 ? 0 : fail(-EINVAL, "it does not begin with its format");
}

static int take_line(struct evidence *evidence, json_t *line, json_int_t format)
{
	const char *name;
	json_t *fields;

	if (!json_is_object(json_object_iter_value(json_object_iter(line))))
		return fail(-EINVAL, "it is no observation");
	if (format < EVIDENCE_FORMAT)
		lift__observations(line);
	json_object_foreach(line, name, fields) {
		if (streq(name, "scenario") ? take_scenario(evidence, fields) :
					      take_observation(evidence, name, fields))
			return -EINVAL;
	}
	return 0;
}

static int read_log(struct evidence *evidence)
{
	char *path __free = xasprintf("%s/" EVIDENCE_LOG, evidence->dir);
	char *text __free = xreallocarray(NULL, LINE_LIMIT, 1);
	FILE *in = fopen(path, "re");
	json_int_t format = 0;
	u64 number = 0;
	int err = 0;

	if (!in)
		return fail(-EINVAL, "cannot read %s: %m", path);
	while (!err && fgets(text, LINE_LIMIT, in)) {
		json_error_t why;
		json_t *line = json_loads(text, 0, &why);

		if (!line)
			err = fail(-EINVAL, "%s", why.text);
		else
			err = number ? take_line(evidence, line, format) :
				       take_format(line, &format);
		json_decref(line);
		number++;
	}
	fclose(in);
	return err ? fail(err, "%s:%lu: %s", path, number, last_error()) : 0;
}

static int check_whole(struct evidence *evidence)
{
	char *path __free = xasprintf("%s/" EVIDENCE_LEDGER, evidence->dir);

	if (!evidence->scenario.name)
		return fail(-EINVAL, "it has no scenario");
	if (evidence->finish.done && !evidence->finish.reason &&
	    (evidence->window.len || !access(path, F_OK))) {
		evidence->ledger = ledger__open(path, false);
		evidence->carrier = evidence->ledger ? carrier__of(evidence->ledger) : NULL;
		if (!evidence->carrier || !evidence->ending.command)
			return fail(-EINVAL,
				    "its ledger is missing or damaged, or its recorder never ran");
		if (evidence->span.len != evidence->window.len * evidence->ledger->streams)
			return fail(-EINVAL, "its windows do not have a span for each stream");
	}
	for_each_registered(observation, type) {
		any_list list = elements_of(evidence, type);

		for (size_t i = 0; type->is_valid && i < list.len; i++) {
			if (!type->is_valid(list.at + i * type->size, evidence))
				return fail(-EINVAL, "its %s number %zu cannot be so", type->name,
					    i + 1);
		}
	}
	return 0;
}

int evidence__load(struct evidence *evidence, const char *dir)
{
	evidence->dir = xstrdup(dir);
	if (read_log(evidence))
		return -EINVAL;
	return check_whole(evidence) ? fail(-EINVAL, "%s: %s", dir, last_error()) : 0;
}

void evidence__free(struct evidence *evidence)
{
	for_each_registered(observation, type) {
		if (type->is_list)
			free(elements_of(evidence, type).at);
	}
	vec_for_each(other, &evidence->others)
		free(other->value);
	free(evidence->others.at);
	ledger__close(evidence->ledger);
	strv__free(&evidence->texts);
	free(evidence->dir);
}
