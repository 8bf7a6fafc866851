// SPDX-License-Identifier: GPL-2.0-only
/* What perf stat prints: as a table, with a separator, or as JSON. */
#include "tools/perf/common.h"

#include <ctype.h>
#include <jansson.h>

#include "tools/decode/text.h"

/* One line about the stamped event. What it does not show is NULL or 0. */
struct row {
	const char *count, *thread;
	double time; /* of an interval */
};

static void take_row(struct text_output *output, const char *line, const struct row *row)
{
	const struct decoding *decoding = output->decoding;
	struct counts_shown *shown = &decoding->summary->counts;
	const char *tid = row->thread ? strrchr(row->thread, '-') : NULL;
	struct record record = { RECORD_COUNT, .tid = tid ? (u32)strtoul(tid + 1, NULL, 10) : 0,
				 .cpu = -1, .ring = -1, .place = output->line };

	if (!row->count || !(isdigit((u8)*row->count) || starts_with(row->count, "<not "))) {
		text_output__refuse(output, line, "no count");
		return;
	}
	decoding->summary->unsupported |= starts_with(row->count, "<not supported>");
	record.count = strtoul(row->count, NULL, 10) * MAX(decoding->evidence->terms.runs, 1);
	shown->lines++;
	shown->json_lines += *line == '{';
	shown->thread_lines += !!record.tid;
	/* --summary repeats what the intervals have shown. */
	if (shown->time > 0 && row->time <= 0) {
		shown->has_sum = true;
		shown->sum = add_capped(shown->sum, record.count);
		return;
	}
	shown->steps_back += row->time < shown->time;
	shown->time = row->time;
	judge__feed(decoding->judge, &record);
}

static void take_json(struct text_output *output, const char *line)
{
	json_error_t error;
	json_t *json = json_loads(line, 0, &error);
	const struct row row = { json_string_value(json_object_get(json, "counter-value")),
				 json_string_value(json_object_get(json, "thread")),
				 json_number_value(json_object_get(json, "interval")) };
	const char *event = json_string_value(json_object_get(json, "event"));

	if (!json)
		text_output__refuse(output, line, text__keepf("not JSON: %s", error.text));
	else if (event && starts_with(event, output->decoding->evidence->carrier->event))
		take_row(output, line, &row);
	json_decref(json);
}

/*
 * "[TIME;][NAME-TID;|CPU;]COUNT;;EVENT;...", where the empty field is the unit. Any character
 * may stand for ";", and in a table there are spaces.
 */
static void take_fields(struct text_output *output, const char *line, const char *event)
{
	char *fields __free = xasprintf("%.*s", (int)(event - line), line);
	const char separators[] = { event[-1], ' ', '\0' };
	struct row row = { strstr(line, "<not ") };
	char *rest = fields;

	if (text__matches(line, "^ *[0-9]+\\.[0-9]{9}"))
		row.time = strtod(line, NULL);
	for (char *field, *last = NULL; (field = strsep(&rest, separators));) {
		if (isdigit((u8)field[strlen(field) - !!*field]) && strchr(field, '-'))
			row.thread = field;
		last = *field ? field : last;
		if (!rest && !row.count)
			row.count = last;
	}
	take_row(output, line, &row);
}

/* And not the words of a message. */
static bool follows_fields(const char *line, const char *event)
{
	const char *unit = event - MIN(event - line, 2);

	while (unit > line && *unit == ' ' && event[-1] != ' ')
		unit--;
	return event - line >= 2 && *unit == event[-1] && !isalnum((u8)*unit);
}

static void take_line(struct text_output *output, const char *line)
{
	const char *event = strstr(line, output->decoding->evidence->carrier->event);

	if (*line == '{')
		take_json(output, line);
	else if (event && follows_fields(line, event))
		take_fields(output, line, event);
}

static void read_counts(struct decoding *decoding)
{
	text_output__read(decoding, take_line, NULL);
}

static const struct decoder counts = { FORMAT_COUNTS, read_counts };
REGISTER(decoder, counts);
