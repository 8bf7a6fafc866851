// SPDX-License-Identifier: GPL-2.0-only
/*
 * Tracepoint fields, through libtraceevent. That library trusts its input, and a
 * recording can hold any text, so it is shown one vetted declaration at a time,
 * and never a print format.
 */
#include <event-parse.h>
#include <regex.h>

#include "formats/perfdata/reader.h"

#define MAX_LINE 256
#define WORD "[A-Za-z_][A-Za-z0-9_]*"
#define NUMBER "(0|[1-9][0-9]{0,4})"
/* A scalar, a pointer or an array, with its place. Kernels before 2.6.33 lack "signed". */
#define PLAIN_FIELD                                                                            \
	"^\tfield:(" WORD " )+(\\* ?)*" WORD "(\\[(" NUMBER "|" WORD ")\\])?;\toffset:" NUMBER \
	";\tsize:" NUMBER ";(\tsigned:[01];)?$"

static bool is_plain_field(const char *line)
{
	regex_t pattern;
	bool plain;

	/* The library reads what follows these words by rules of their own. */
	if (strstr(line, "__attribute__") || strstr(line, "__data_loc") ||
	    strstr(line, "__rel_loc"))
		return false;
	if (regcomp(&pattern, PLAIN_FIELD, REG_EXTENDED | REG_NOSUB))
		die(EXIT_BROKEN, "out of memory");
	plain = !regexec(&pattern, line, 0, NULL, 0);
	regfree(&pattern);
	return plain;
}

/* The first line of a format that declares a name, or NULL. */
static char *find_declaration(const char *text, const char *name)
{
	size_t name_len = strlen(name);

	for (const char *line = text; (line = strstr(line, "\tfield:")); line++) {
		size_t len = strcspn(line, "[;\n"), start = len - name_len;

		if (len > name_len && strchr(" *", line[start - 1]) &&
		    !memcmp(line + start, name, name_len))
			return xasprintf("%.*s", (int)MIN(strcspn(line, "\n"), MAX_LINE), line);
		line += len - 1;
	}
	return NULL;
}

static bool describe(const struct tep_format_field *parsed, struct perfdata_field *field)
{
	u32 size = parsed ? parsed->elementsize : 0;

	if ((size != 1 && size != 2 && size != 4 && size != 8) || (u32)parsed->size < size)
		return false;
	field->offset = (u32)parsed->offset;
	field->element_size = size;
	field->elements = (u32)parsed->size / size;
	return true;
}

static bool parse_declaration(const char *line, const char *name, u8 long_size,
			      struct perfdata_field *field)
{
	char *text __free = xasprintf("name: e\nID: 1\nformat:\n\n%s\n\nprint fmt: \"\"\n", line);
	struct tep_handle *tep = tep_alloc();
	struct tep_event *event;
	bool found;

	if (!tep)
		die(EXIT_BROKEN, "out of memory");
	tep_set_loglevel(TEP_LOG_NONE);
	tep_set_long_size(tep, long_size);
	found = !tep_parse_format(tep, &event, text, strlen(text), "s") &&
		describe(tep_find_any_field(event, name), field);
	tep_free(tep);
	return found;
}

bool perfdata__field(const struct perfdata *reader, const struct perfdata_event *event,
		     const char *name, struct perfdata_field *field)
{
	const struct formats *formats = &reader->formats;
	const struct format *format = event ? formats__find(formats, &event->attr) : NULL;
	char *line __free = format ? find_declaration(format->text, name) : NULL;

	if (!line || !is_plain_field(line) ||
	    !parse_declaration(line, name, formats->long_size, field))
		return false;
	field->swapped = formats->swapped;
	return true;
}
