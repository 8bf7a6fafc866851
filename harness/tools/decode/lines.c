// SPDX-License-Identifier: GPL-2.0-only
/* The fields of a line, what they amount to, and the line protocol. */
#include "tools/decode/lines.h"

#include <ctype.h>

/* The fields of every carrier follow these. */
enum field {
	PID,
	TID,
	PARENT,
	CPU,
	RING,
	TIME,
	SIZE,
	COUNT,
	ID,
};

#define BIT(field) (1ULL << (field))

struct fields {
	const char *names[LINE_FIELDS];
	int count;
};

static const struct fields *all_fields(void)
{
	static struct fields fields = {
		{ "pid", "tid", "parent", "cpu", "ring", "time", "size", "count", "id" }, ID + 1
	};
	static bool complete;

	for (const struct carrier *each = NULL; !complete && (each = carrier__next(each));) {
		for (size_t i = 0; i < STAMP_WORDS && each->words[i]; i++) {
			int field = 0;

			while (field < fields.count && !streq(fields.names[field], each->words[i]))
				field++;
			if (field == LINE_FIELDS)
				die(EXIT_BROKEN, "the carriers have more fields than a line holds");
			fields.names[field] = each->words[i];
			fields.count += field == fields.count;
		}
	}
	complete = true;
	return &fields;
}

static const struct line_type types[] = {
	{ "sample", RECORD_SAMPLE },
	{ "counted", RECORD_COUNT, BIT(COUNT) },
	{ "lost", RECORD_LOST, BIT(COUNT) },
	{ "total", RECORD_LOST_TOTAL, BIT(COUNT) },
	{ "other-total", RECORD_LOST_TOTAL, BIT(COUNT) },
	{ "round", RECORD_ROUND },
	{ "fork", RECORD_FORK, BIT(PID) | BIT(TID) | BIT(PARENT) | BIT(TIME) },
	{ "comm", RECORD_COMM, BIT(TID) },
	{ "mmap", RECORD_MMAP, BIT(PID) },
	{ "other", RECORD_OTHER },
	{ "clock", RECORD_OTHER, BIT(ID) },
};

static bool is_word(const char *word, const char *text, size_t len)
{
	return *word == *text && !strncmp(word, text, len) && !word[len];
}

const struct line_type *line_type__find(const char *name, size_t len)
{
	for (size_t i = 0; i < ARRAY_SIZE(types); i++) {
		if (is_word(types[i].name, name, len))
			return &types[i];
	}
	return NULL;
}

int line_field__find(const char *name, size_t len)
{
	const struct fields *fields = all_fields();

	for (int i = 0; i < fields->count; i++) {
		if (is_word(fields->names[i], name, len))
			return i;
	}
	return -1;
}

const char *line_field__name(int field)
{
	return field >= 0 && field < all_fields()->count ? all_fields()->names[field] : NULL;
}

/* The field of each of a carrier's words, and then -1. It is asked for line after line. */
static const int *fields_of(const struct carrier *carrier)
{
	static const struct carrier *last;
	static int fields[STAMP_WORDS + 1];

	for (size_t i = 0; carrier != last && i <= STAMP_WORDS; i++) {
		const char *word = i < STAMP_WORDS ? carrier->words[i] : NULL;

		fields[i] = word ? line_field__find(word, strlen(word)) : -1;
	}
	last = carrier;
	return fields;
}

u64 line_type__needs(const struct line_type *type, const struct carrier *carrier)
{
	u64 needs = type->needs;

	for (const int *field = fields_of(carrier); type->kind == RECORD_SAMPLE && *field >= 0;
	     field++)
		needs |= BIT(*field);
	return needs;
}

const char *line__number(const char *text, bool hex, u64 *value)
{
	bool negative = *text == '-';
	const char *at = text + negative, *digits;
	u64 number = 0;

	if (at[0] == '0' && tolower((u8)at[1]) == 'x' && isxdigit((u8)at[2])) {
		hex = true;
		at += 2;
	}
	for (digits = at; hex ? isxdigit((u8)*at) : isdigit((u8)*at); at++) {
		u64 digit = (u64)(isdigit((u8)*at) ? *at - '0' : tolower((u8)*at) - 'a' + 10);

		if (__builtin_mul_overflow(number, hex ? 16 : 10, &number) ||
		    __builtin_add_overflow(number, digit, &number))
			return NULL;
	}
	/* A tool that prints registers as signed numbers means the same bits. */
	*value = negative ? -number : number;
	return at > digits ? at : NULL;
}

static int small_or_unknown(const struct line_values *values, enum field field)
{
	return values->present & BIT(field) && values->of[field] <= INT_MAX ?
		       (int)values->of[field] :
		       -1;
}

static u32 capped(u64 value)
{
	return (u32)MIN(value, UINT32_MAX);
}

void line__feed(const struct text_output *output, const struct line_type *type,
		const struct line_values *values)
{
	const int *fields = fields_of(output->decoding->evidence->carrier);
	struct summary *summary = output->decoding->summary;
	const u64 *of = values->of;
	struct record record = {
		.kind = type->kind,
		.pid = capped(of[PID]),
		.tid = capped(of[TID]),
		.parent_pid = capped(of[PARENT]),
		.cpu = small_or_unknown(values, CPU),
		.ring = small_or_unknown(values, values->present & BIT(RING) ? RING : CPU),
		.size = capped(of[SIZE]),
		.time = of[TIME] * MAX(output->decoding->source.time_unit, 1),
		.place = output->line,
		.count = of[COUNT],
		.of_stamped_event = type->kind == RECORD_LOST_TOTAL && streq(type->name, "total"),
	};

	for (size_t i = 0; fields[i] >= 0; i++)
		record.words[i] = of[fields[i]];
	summary->stamped_samples += type->kind == RECORD_SAMPLE;
	if (streq(type->name, "clock")) {
		summary->attr.use_clockid = true;
		summary->attr.clockid = small_or_unknown(values, ID);
	}
	judge__feed(output->decoding->judge, &record);
}

static const char *skip_blanks(const char *text)
{
	return text + strspn(text, " \t");
}

/* Reads one KEY=NUMBER, or args=A,B,C,D,E,F. Returns its end, or NULL. Unknown keys are skipped. */
static const char *take_pair(const char *at, struct line_values *values)
{
	size_t len = strcspn(at, "= \t");
	bool is_list = is_word("args", at, len);
	int first = is_list ? line_field__find("arg0", strlen("arg0")) : line_field__find(at, len);
	int field = first, last = is_list ? first + 5 : first;

	if (at[len] != '=')
		return NULL;
	if (field < 0)
		return at + strcspn(at, " \t");
	for (at += len; at && field <= last; field++) {
		at = *at == (field > first ? ',' : '=') ?
			     line__number(at + 1, false, &values->of[field]) :
			     NULL;
		values->present |= BIT(field);
	}
	return at && (!*at || isblank((u8)*at)) ? at : NULL;
}

static void take_greeting(struct text_output *output, const char *line)
{
	static const char greeting[] = "perftorture-lines ";
	const char *end = NULL;
	u64 format = 0;

	if (starts_with(line, greeting))
		end = line__number(skip_blanks(line + strlen(greeting)), false, &format);
	if (!end || *skip_blanks(end) || !format)
		text_output__refuse(output, line, "the first line must be 'perftorture-lines 1'");
	else if (format > LINES_FORMAT)
		text_output__refuse(output, line, "a newer protocol than this perftorture reads");
}

static void take_record(struct text_output *output, const char *line)
{
	size_t len = strcspn(line, " \t");
	const struct line_type *type = line_type__find(line, len);
	struct line_values values = {};
	const char *at = line + len;
	char *why __free = NULL;
	u64 lacking;

	if (!type) {
		text_output__refuse(output, line, "no line of the protocol starts so");
		return;
	}
	while (at && *(at = skip_blanks(at)) && *at != '#')
		at = take_pair(at, &values);
	lacking = line_type__needs(type, output->decoding->evidence->carrier) & ~values.present;
	if (!at || lacking) {
		why = at ? xasprintf("it lacks %s", line_field__name(__builtin_ctzll(lacking))) :
			   xstrdup("expected KEY=NUMBER");
		text_output__refuse(output, line, why);
		return;
	}
	line__feed(output, type, &values);
}

static void take_line(struct text_output *output, const char *line)
{
	bool *greeted = output->context;

	line = skip_blanks(line);
	if (!*line || *line == '#')
		return;
	if (*greeted)
		take_record(output, line);
	else
		take_greeting(output, line);
	*greeted = true;
}

static void read_lines(struct decoding *decoding)
{
	bool greeted = false;

	text_output__read(decoding, take_line, &greeted);
}

static const struct decoder lines = { FORMAT_LINES, read_lines };
REGISTER(decoder, lines);
