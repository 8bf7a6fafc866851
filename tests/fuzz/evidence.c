// SPDX-License-Identifier: GPL-2.0-only
/*
 * A libFuzzer target: a log that loads can be judged. It stands in for that of a kept
 * folder, whose ledger and recording it then refers to. An input that is a ledger stands
 * in for the ledger.
 */
#include <unistd.h>

#include "base/proc/supervisor.h"
#include "input.h"
#include "verdict/verdict.h"

#define KEPT "tests/kept/sound-under-loss"

static void link_to(const char *target, const char *name)
{
	char *path __free = xasprintf("%s/%s", supervisor__scratch(), name),
		   *whole __free = file__absolute(target);

	unlink(path);
	if (symlink(whole, path))
		abort();
}

size_t LLVMFuzzerMutate(u8 *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(u8 *data, size_t size, size_t room, unsigned int seed);

static json_t *any_value(enum value_type type, u64 dice)
{
	static const char *const texts[] = { "", "perf.data", "lines", "recording/perf.data" };
	json_int_t number = (json_int_t)((1ULL << dice / 8 % 64) + dice / 512 % 3 - 1);

	if (type == VALUE_FLAG || type == VALUE_TEXT)
		return type == VALUE_FLAG ? json_boolean(dice % 2) :
					    json_string(texts[dice % ARRAY_SIZE(texts)]);
	return json_integer(dice % 8 < 4 ? (json_int_t)(dice / 8 % 6) - 1 : number);
}

/* A line of any type, with some of its fields set. */
static char *any_line(u64 dice)
{
	const struct observation *schema =
		__start_table_observation[dice % (u64)(__stop_table_observation -
						       __start_table_observation)];
	json_t *fields = json_object(), *line;
	char *text;

	for (const struct observation_field *field = schema->fields(); field->name; field++) {
		dice = mix64(dice + 1);
		if (dice >> 62 == 0 || (schema->is_list && dice >> 63))
			json_object_set_new(fields, field->name, any_value(field->type, dice));
	}
	line = json_pack("{so}", schema->name, fields);
	text = json_dumps(line, JSON_COMPACT);
	json_decref(line);
	text__append(&text, "\n");
	return text;
}

/* Changed bytes rarely get past the JSON parser, so half the changes add a line that does. */
size_t LLVMFuzzerCustomMutator(u8 *data, size_t size, size_t room, unsigned int seed)
{
	char *line __free = any_line(mix64(seed));
	u8 *at = memrchr(data, '\n', seed % 4 || !size ? size : seed / 4 % size);
	size_t len = strlen(line);

	if (seed % 4 >= 2 || !at || size + len > room)
		return LLVMFuzzerMutate(data, size, room);
	at++;
	memmove(at + len, at, size - (size_t)(at - data));
	for (size_t i = 0; i < len; i++)
		at[i] = (u8)line[i];
	return size + len;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	bool is_ledger = size >= 8 && !memcmp(data, "PTLEDGER", 8);
	struct evidence evidence __evidence = {};
	struct result result = {};

	link_to(is_ledger ? KEPT "/" EVIDENCE_LOG : as_file(data, size), EVIDENCE_LOG);
	link_to(is_ledger ? as_file(data, size) : KEPT "/" EVIDENCE_LEDGER, EVIDENCE_LEDGER);
	link_to(KEPT "/recording", "recording");
	if (!evidence__load(&evidence, supervisor__scratch()))
		evidence__judge(&evidence, &result);
	result__free(&result);
	return 0;
}
