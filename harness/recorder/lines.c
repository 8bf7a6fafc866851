// SPDX-License-Identifier: GPL-2.0-only
/* The fields of a line, what they amount to, and the line protocol. */
#include "recorder/lines.h"

#include <ctype.h>

#include "recorder/text_output.h"

/* Each carrier's fields come in the order in which stamp__read() takes them. */
enum field {
	ARG0,
	ID = ARG0 + 6,
	ADDR,
	VAL,
	PORT,
	EVENT_INJ,
	NESTED_RIP,
	PID,
	TID,
	PARENT,
	CPU,
	RING,
	TIME,
	SIZE,
	COUNT,
	FIELDS
};

_Static_assert(FIELDS <= LINE_FIELDS, "every field has a place");

static const char *const field_names[FIELDS] = {
	"arg0",	  "arg1", "arg2", "arg3",      "arg4",	     "arg5",  "id",
	"addr",	  "val",  "port", "event_inj", "nested_rip", "pid",   "tid",
	"parent", "cpu",  "ring", "time",      "size",	     "count",
};

static const struct {
	enum field first;
	unsigned int count;
} stamp_fields[] = {
	[CARRIER_SYSCALL] = { ARG0, 7 },
	[CARRIER_FAULT] = { ADDR, 1 },
	[CARRIER_PORT] = { VAL, 2 },
	[CARRIER_NESTED] = { EVENT_INJ, 2 },
};

#define BIT(field) (1u << (field))

static const struct line_type types[] = {
	{ "sample", RECORD_SAMPLE },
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
	for (int i = 0; i < FIELDS; i++) {
		if (is_word(field_names[i], name, len))
			return i;
	}
	return -1;
}

const char *line_field__name(int field)
{
	return field >= 0 && field < FIELDS ? field_names[field] : NULL;
}

u32 line_type__needs(const struct line_type *type, enum carrier carrier)
{
	if (type->kind != RECORD_SAMPLE)
		return type->needs;
	return (BIT(stamp_fields[carrier].count) - 1) << stamp_fields[carrier].first;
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

void line__feed(const struct line_type *type, const struct line_values *values,
		enum carrier carrier, u64 place, struct judge *judge)
{
	const u64 *of = values->of;
	struct record record = {
		.kind = type->kind,
		.pid = capped(of[PID]),
		.tid = capped(of[TID]),
		.parent_pid = capped(of[PARENT]),
		.cpu = small_or_unknown(values, CPU),
		.ring = small_or_unknown(values, values->present & BIT(RING) ? RING : CPU),
		.size = capped(of[SIZE]),
		.time = of[TIME],
		.place = place,
		.count = of[COUNT],
		.of_stamped_event = type->kind == RECORD_LOST_TOTAL && streq(type->name, "total"),
	};

	memcpy(record.words, &of[stamp_fields[carrier].first],
	       stamp_fields[carrier].count * sizeof(u64));
	judge__feed(judge, &record);
}

struct reading {
	enum carrier carrier;
	struct lines_summary *summary;
	bool greeted;
};

static const char *skip_blanks(const char *text)
{
	return text + strspn(text, " \t");
}

/* Reads one KEY=NUMBER, or args=A,B,C,D,E,F. Returns its end, or NULL. Unknown keys are skipped. */
static const char *take_pair(const char *at, struct line_values *values)
{
	size_t len = strcspn(at, "= \t");
	bool is_list = is_word("args", at, len);
	int field = is_list ? ARG0 : line_field__find(at, len), last = is_list ? ID - 1 : field;

	if (at[len] != '=')
		return NULL;
	if (field < 0)
		return at + strcspn(at, " \t");
	for (at += len; at && field <= last; field++) {
		at = *at == (is_list && field > ARG0 ? ',' : '=') ?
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

static void take_record(struct text_output *output, const char *line, struct reading *reading)
{
	size_t len = strcspn(line, " \t");
	const struct line_type *type = line_type__find(line, len);
	struct line_values values = {};
	const char *at = line + len;
	char *why __free = NULL;
	u32 lacking;

	if (!type) {
		text_output__refuse(output, line, "no line of the protocol starts so");
		return;
	}
	while (at && *(at = skip_blanks(at)) && *at != '#')
		at = take_pair(at, &values);
	lacking = line_type__needs(type, reading->carrier) & ~values.present;
	if (!at || lacking) {
		why = at ? xasprintf("it lacks %s", field_names[__builtin_ctz(lacking)]) :
			   xstrdup("expected KEY=NUMBER");
		text_output__refuse(output, line, why);
		return;
	}
	reading->summary->has_totals |= streq(type->name, "total");
	reading->summary->has_clock |= streq(type->name, "clock");
	line__feed(type, &values, reading->carrier, output->line, output->judge);
}

static void take_line(struct text_output *output, const char *line)
{
	struct reading *reading = output->context;

	line = skip_blanks(line);
	if (!*line || *line == '#')
		return;
	if (reading->greeted)
		take_record(output, line, reading);
	else
		take_greeting(output, line);
	reading->greeted = true;
}

void protocol__read(const char *path, const struct source *source, enum carrier carrier,
		    struct lines_summary *summary, struct judge *judge)
{
	struct reading reading = { carrier, summary };

	text_output__read(path, source, judge, take_line, &reading);
}
