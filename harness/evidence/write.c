// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "evidence/evidence.h"

/* In one write, so that a run that is killed leaves whole lines. */
static void write_line(int *log, const char *type, json_t *fields)
{
	json_t *line = json_pack("{so}", type, fields);
	char *text __free = json_dumps(line, JSON_COMPACT);

	text__append(&text, "\n");
	if (*log >= 0 && file__write_all(*log, text, strlen(text)))
		cleanup_close(log);
	json_decref(line);
}

/* NULL for zero, which is left out. JSON's integers are signed, so UNBOUNDED becomes -1. */
static json_t *value_to_json(enum value_type type, const void *value)
{
	json_int_t number;

	if (type == VALUE_TEXT)
		return json_text(*(const char *const *)value);
	if (type == VALUE_FLAG)
		return *(const bool *)value ? json_true() : NULL;
	if (type == VALUE_REAL)
		return *(const double *)value > 0 ? json_real(*(const double *)value) : NULL;
	number = type == VALUE_INT ? *(const int *)value :
		 type == VALUE_U32 ? (json_int_t) * (const u32 *)value :
				     (json_int_t) * (const u64 *)value;
	return number ? json_integer(number) : NULL;
}

void evidence__append(int *log, const struct observation *type, const void *value)
{
	json_t *fields = json_object();

	for (const struct observation_field *field = type->fields(); field->name; field++)
		json_object_set_new(
			fields, field->name,
			value_to_json(field->type, (const char *)value + field->offset));
	write_line(log, type->name, fields);
}

static int open_log(const char *dir, int flags)
{
	char *path __free = xasprintf("%s/" EVIDENCE_LOG, dir);

	return open(path, O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0666);
}

int evidence__begin(const char *dir, const struct scenario *scenario)
{
	int log = open_log(dir, O_CREAT | O_TRUNC);

	write_line(&log, "format", json_integer(EVIDENCE_FORMAT));
	write_line(&log, "scenario", scenario__to_json(scenario));
	return log;
}

int evidence__resume(const char *dir)
{
	return open_log(dir, 0);
}
