// SPDX-License-Identifier: GPL-2.0-only
/* The wording of the reader's one error. */
#include "base/text.h"
#include "formats/perfdata/reader.h"

#define MAX_CAUSE 512
#define MAX_QUOTE 72

struct perfdata *reader__damaged(struct perfdata *reader, enum perfdata_damage damage)
{
	if (!reader->error)
		reader->damage = damage;
	return reader;
}

enum perfdata_damage perfdata__damage(const struct perfdata *reader)
{
	return reader->damage;
}

int reader__fail(struct perfdata *reader, u64 offset, const char *fmt, ...)
{
	char cause[MAX_CAUSE], part[32] = "";
	va_list args;

	va_start(args, fmt);
	vsnprintf(cause, sizeof(cause), fmt, args);
	va_end(args);
	if (reader->part)
		snprintf(part, sizeof(part), " of data.%u", reader->part - 1);
	if (!reader->error)
		reader->error = xasprintf("offset %lu%s: %s", offset, part, cause);
	reader->ended = true;
	return -EBADMSG;
}

int reader__refuse(struct perfdata *reader, const char *fmt, ...)
{
	const struct perfdata_record *record = &reader->record;
	const char *name = perfdata__type_name(record->type);
	char cause[MAX_CAUSE], number[32];
	va_list args;

	va_start(args, fmt);
	vsnprintf(cause, sizeof(cause), fmt, args);
	va_end(args);
	snprintf(number, sizeof(number), "type %u", record->type);
	return reader__fail(reader, record->offset, "%sthe %s record %s",
			    record->compressed ? "in compressed data, " : "", name ? name : number,
			    cause);
}

int reader__fail_to_read(struct perfdata *reader, u64 offset, int err)
{
	return reader__fail(reader, offset, "cannot read: %s", strerror(-err));
}

static bool is_text(u8 byte)
{
	return (byte >= ' ' && byte < 0x7f) || byte == '\n' || byte == '\t' || byte == '\r';
}

int reader__refuse_text(struct perfdata *reader)
{
	const struct byte_window *window = &reader->input.window;
	char quote[MAX_QUOTE + 1] = "", *printable __free = NULL;
	size_t len = 0;

	/* The quote is a courtesy: an error here only makes it shorter. */
	input__fill(&reader->input, MAX_QUOTE);
	while (len < MIN(byte_window__size(window), MAX_QUOTE) && is_text(window->at[len]))
		len++;
	/* No header is all text: the high bytes of its type are 0. */
	if (len < ABI_HEADER_SIZE)
		return 0;
	memcpy(quote, window->at, len);
	text__trim(quote);
	quote[strcspn(quote, "\n")] = '\0';
	printable = text__printable(quote);
	return reader__fail(
		reader, input__offset(&reader->input), "text in place of a record, \"%s\": %s",
		printable,
		strstr(quote, "[ perf ") ?
			"these are perf's own messages, so its standard error went into the same file" :
			"some program's standard output or standard error went into the same file");
}
