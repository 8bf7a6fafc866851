// SPDX-License-Identifier: GPL-2.0-only
/* A folder can be a stranger's, so all that checkers rely on is tested here. */
#include <errno.h>
#include <limits.h>

#include "base/cpus.h"
#include "evidence/schema.h"
#include "oracles/tap/ring_copy.h"

/* Room for a kernel log of 1 MB, every byte of it escaped. */
#define LINE_LIMIT (8 << 20)

typedef VEC(char) any_list;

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

/* These return NULL, or what is wrong, for the caller to free. */

static char *take_observation(struct evidence *evidence, const struct line_schema *schema,
			      const json_t *fields)
{
	char *into = (char *)evidence + schema->member;

	if (schema->element_size) {
		any_list list;

		memcpy(&list, into, sizeof(list));
		list.at = vec__grow(list.at, list.len++, schema->element_size);
		memcpy(into, &list, sizeof(list));
		into = list.at + (list.len - 1) * schema->element_size;
	}
	for (const struct schema_field *field = schema->fields; field->name; field++) {
		const json_t *value = json_object_get(fields, field->name);

		if (value && !set_value(evidence, field->type, into + field->offset, value))
			return xasprintf("%s has a value of the wrong type", field->name);
	}
	return NULL;
}

static char *take_scenario(struct evidence *evidence, json_t *fields)
{
	char *complaint = NULL;
	const char *key;
	json_t *value;

	json_object_foreach(fields, key, value) {
		if (!complaint)
			complaint = scenario__set(&evidence->scenario, key,
						  json_is_string(value) ? json_string_value(value) :
									  "");
	}
	return complaint;
}

static char *take_line(struct evidence *evidence, json_t *line, bool first)
{
	const char *type = json_object_iter_key(json_object_iter(line));
	json_t *fields = json_object_get(line, type);

	if (first && json_integer_value(json_object_get(line, "format")) > EVIDENCE_FORMAT)
		return xstrdup("its format is newer than this perftorture reads");
	if (first)
		return json_integer_value(json_object_get(line, "format")) > 0 ?
			       NULL :
			       xstrdup("it does not begin with its format");
	if (!json_is_object(fields))
		return xstrdup("it is no observation");
	if (streq(type, "scenario"))
		return take_scenario(evidence, fields);
	for (const struct line_schema *schema = line_schemas; schema->name; schema++) {
		if (streq(schema->name, type))
			return take_observation(evidence, schema, fields);
	}
	return xasprintf("no observation is called '%.40s'", type);
}

static int read_log(struct evidence *evidence, char **error)
{
	char *path __free = xasprintf("%s/" EVIDENCE_LOG, evidence->dir), *complaint __free = NULL;
	char *text __free = xreallocarray(NULL, LINE_LIMIT, 1);
	FILE *in = fopen(path, "re");
	u64 number = 0;

	if (!in)
		return fail_with(error, -EINVAL, "cannot read %s: %m", path);
	while (!complaint && fgets(text, LINE_LIMIT, in)) {
		json_error_t why;
		json_t *line = json_loads(text, 0, &why);

		complaint = line ? take_line(evidence, line, !number) : xstrdup(why.text);
		json_decref(line);
		number++;
	}
	fclose(in);
	return complaint ?
		       fail_with(error, -EINVAL, "%s:%" PRIu64 ": %s", path, number, complaint) :
		       0;
}

/* These return NULL, or a static text that says what does not fit. */

static const char *check_windows(const struct evidence *evidence)
{
	const struct ledger *ledger = evidence->ledger;

	if (evidence->span.len != evidence->window.len * ledger->streams)
		return "its windows do not have a span for each stream";
	for (size_t i = 0; i < evidence->span.len; i++) {
		const struct span *span = &evidence->span.at[i];

		if (span->end <
			    (i < ledger->streams ? ledger->first : (span - ledger->streams)->end) ||
		    span->end > ledger__emitted(&ledger->slots[i % ledger->streams]) + 1 ||
		    span->cpu < -1 || span->cpu >= MAX_CPUS || span->demand > DEMAND_FORBIDDEN)
			return "a span does not fit the ledger";
	}
	return NULL;
}

static bool profile_is_complete(const struct evidence *evidence)
{
	bool complete = true;

	vec_for_each(object, &evidence->object)
		complete &= object->name && object->path && object->build_id;
	vec_for_each(visit, &evidence->visit)
		complete &=
			visit->scene && visit->comm &&
			text__matches(visit->frames, "^[a-z0-9_]+( [a-z0-9_]+\\+0x[0-9a-f]+)+$") &&
			visit->branch_stack;
	vec_for_each(thread, &evidence->thread)
		complete &= !!thread->comm;
	vec_for_each(segment, &evidence->segment)
		complete &= !!segment->path;
	vec_for_each(feature, &evidence->feature)
		complete &= feature->name && feature->value;
	return complete;
}

static const char *check_references(const struct evidence *evidence)
{
	vec_for_each(open, &evidence->open) {
		if (open->leader < -1 || open->leader >= (s64)evidence->open.len ||
		    open->result < -4095)
			return "an open names a leader or an error that does not exist";
	}
	vec_for_each(source, &evidence->source) {
		if (!source->name || source->windows > evidence->window.len)
			return "a source has no name, or ends in a window that does not exist";
		if (source->path && text__matches(source->path, "^/|(^|/)\\.\\.(/|$)"))
			return "a source lies outside the folder";
	}
	vec_for_each(reader, &evidence->reader) {
		if (!reader->name || !reader->program || reader->shows > SHOWS_FOLDED ||
		    reader->source >= evidence->source.len)
			return "a reader has no name, or no source";
		if (reader->shows >= SHOWS_FRAMES &&
		    (!reader->printed || strchr(reader->printed, '/')))
			return "a reader's output is not named, or lies outside the folder";
	}
	vec_for_each(asked, &evidence->asked) {
		if (!asked->option || !(asked->event || asked->field))
			return "a promise has no option, or asks for nothing";
	}
	vec_for_each(ring, &evidence->ring) {
		if (!ring->bytes || ring->head > LAST_PLACE)
			return "a ring has no size, or an impossible head";
	}
	vec_for_each(measure, &evidence->measure) {
		if (!measure->name || !measure->what)
			return "a measure does not say what it is of";
	}
	vec_for_each(pattern, &evidence->pattern) {
		if (!pattern->text)
			return "a pattern has no text";
	}
	return profile_is_complete(evidence) ?
		       NULL :
		       "what it says of a task, an object or the machine is incomplete";
}

static const char *check_whole(struct evidence *evidence)
{
	char *path __free = xasprintf("%s/" EVIDENCE_LEDGER, evidence->dir);
	const struct finish *finish = &evidence->finish;
	const char *misfit = check_references(evidence);

	if (misfit || !evidence->scenario.name)
		return misfit ? misfit : "it has no scenario";
	if (finish->reason && finish->verdict != VERDICT_SKIP && finish->verdict != VERDICT_BROKEN)
		return "it was given up with a verdict that only judging can give";
	if (!finish->done || finish->reason || evidence->scenario.watch ||
	    evidence->scenario.experiment || evidence->kernel.hung || evidence->kernel.crashed)
		return NULL;
	evidence->ledger = ledger__open(path, false);
	evidence->carrier = evidence->ledger ? carrier__of(evidence->ledger) : NULL;
	if (!evidence->carrier || !evidence->ending.command)
		return "its ledger is missing or damaged, or its recorder never ran";
	return check_windows(evidence);
}

int evidence__load(struct evidence *evidence, const char *dir, char **error)
{
	const char *misfit;
	int err;

	evidence->dir = xstrdup(dir);
	err = read_log(evidence, error);
	misfit = err ? NULL : check_whole(evidence);
	return misfit ? fail_with(error, -EINVAL, "%s: %s", dir, misfit) : err;
}

void evidence__free(struct evidence *evidence)
{
	for (const struct line_schema *schema = line_schemas; schema->name; schema++) {
		any_list list = {};

		memcpy(&list, (char *)evidence + schema->member,
		       schema->element_size ? sizeof(list) : 0);
		free(list.at);
	}
	ledger__close(evidence->ledger);
	strv__free(&evidence->texts);
	free(evidence->dir);
}
