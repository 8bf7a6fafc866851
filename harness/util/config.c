// SPDX-License-Identifier: GPL-2.0-only
#include "util/config.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <ini.h>

#include "util/file.h"

struct parser {
	char *rest; /* the text after the current line */
	char *line;
	int number;
	bool new_section;
	u64 newest_format;
	config_handler *handler;
	void *context;
	char *complaint;
};

/* UTF-8 with '\n' line ends and plain spaces, or NULL if the bytes are not text. */
static char *normalize(const char *bytes, size_t size)
{
	static const char *const swaps[][2] = {
		{ "\r\n", "\n" }, { "\r", "\n" }, { "\xef\xbb\xbf", "" }, { "\xc2\xa0", " " }
	};
	size_t room = size * 2, left = room;
	char *text = xcalloc(room + 1, 1), *out = text, *in = (char *)bytes;

	if (size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2))) {
		iconv_t converter = iconv_open("UTF-8", "UTF-16");

		if (converter != (iconv_t)-1) {
			iconv(converter, &in, &size, &out, &left);
			iconv_close(converter);
		}
	} else if (!memchr(bytes, '\0', size)) {
		memcpy(text, bytes, size);
		size = 0;
	}
	if (size) {
		free(text);
		return NULL;
	}
	for (size_t i = 0; i < ARRAY_SIZE(swaps); i++) {
		char *swapped = text__replace(text, swaps[i][0], swaps[i][1]);

		free(text);
		text = swapped;
	}
	return text;
}

/*
 * inih gets each line without its indentation, which it would take for a
 * continuation, and cut to its buffer, whose size varies with the distribution.
 * Values are therefore taken from the whole line.
 */
static char *next_line(char *buffer, int size, void *context)
{
	struct parser *parser = context;

	if (!parser->rest || parser->complaint)
		return NULL;
	parser->line = strsep(&parser->rest, "\n");
	parser->number++;
	text__trim(parser->line);
	parser->new_section |= parser->line[0] == '[';
	snprintf(buffer, (size_t)size, "%.*s\n", size - 3, parser->line);
	return buffer;
}

/* Between double quotes, \\ and \" stand for themselves, and \x0a and \x0d for line ends. */
static void unquote(char *value)
{
	const char *end = value + strlen(value) - 1;
	bool escapes = value[0] == '"';

	for (const char *at = value + 1; at < end; at++) {
		if (escapes && (starts_with(at, "\\x0a") || starts_with(at, "\\x0d"))) {
			at += 3;
			*value++ = *at == 'a' ? '\n' : '\r';
			continue;
		}
		at += escapes && at[0] == '\\' && strchr("\"\\", at[1]);
		*value++ = *at;
	}
	*value = '\0';
}

/* Cuts a trailing comment off, and then the quotes around a value that is wholly quoted. */
static char *bare_value(const char *text)
{
	char *value = xstrdup(text), quote = 0;
	size_t first_close = 0;

	text__trim(value);
	for (size_t i = 0; value[i]; i++) {
		if (value[i] == '\\' && quote != '\'' && value[i + 1]) {
			i++;
		} else if (quote && value[i] == quote) {
			quote = 0;
			first_close = first_close ? first_close : i;
		} else if (!quote && strchr("'\"", value[i])) {
			quote = value[i];
		} else if (!quote && strchr(";#", value[i]) && (!i || isspace((u8)value[i - 1]))) {
			value[i] = '\0';
			break;
		}
	}
	text__trim(value);
	if (first_close && strchr("'\"", value[0]) && !value[first_close + 1])
		unquote(value);
	return value;
}

static char *check_format(const struct parser *parser, const char *value)
{
	u64 format;

	if (!text__to_u64(value, &format) || !format)
		return xasprintf("format must be a version number, not '%s'", value);
	if (format > parser->newest_format)
		return xasprintf("format %" PRIu64
				 " is newer than this perftorture, which reads up to %" PRIu64,
				 format, parser->newest_format);
	return NULL;
}

static int take_entry(void *context, const char *section, const char *name, const char *cut)
{
	struct parser *parser = context;
	char *key = xstrdup(name), *title = xstrdup(section);
	char *value = bare_value(parser->line + strcspn(parser->line, "=:") + 1);
	struct config_entry entry = { title, key, value, parser->number, parser->new_section };

	text__trim(title);
	for (char *at = key; *at; at++)
		*at = (char)(strchr("_ ", *at) ? '-' : tolower((u8)*at));
	parser->complaint = streq(key, "format") ? check_format(parser, value) :
						   parser->handler(parser->context, &entry);
	parser->new_section &= streq(key, "format");
	free(key);
	free(title);
	free(value);
	return !parser->complaint;
}

int config__parse(const char *name, const char *text, size_t size, u64 newest_format,
		  config_handler *handler, void *context, char **error)
{
	struct parser parser = { .newest_format = newest_format,
				 .handler = handler,
				 .context = context };
	char *clean;
	int bad_line;

	if (size > CONFIG_MAX_BYTES)
		return fail_with(error, -EFBIG, "%s: larger than the limit of 1 MB", name);
	parser.rest = clean = normalize(text, size);
	if (!clean)
		return fail_with(error, -EINVAL, "%s: not a text file", name);
	bad_line = ini_parse_stream(next_line, &parser, take_entry, &parser);
	if (bad_line)
		*error = xasprintf("%s:%d: %s", name, bad_line,
				   parser.complaint && bad_line == parser.number ?
					   parser.complaint :
					   "expected 'key = value' or '[section]'");
	free(parser.complaint);
	free(clean);
	return bad_line ? -EINVAL : 0;
}

int config__load(const char *path, u64 newest_format, config_handler *handler, void *context,
		 char **error)
{
	size_t size;
	char *text = file__read(path, CONFIG_MAX_BYTES + 1, &size);
	int err;

	if (!text)
		return fail_with(error, -ENOENT, "cannot read %s: %s", path, strerror(errno));
	err = config__parse(path, text, size, newest_format, handler, context, error);
	free(text);
	return err;
}

bool config__to_bool(const char *text, bool *value)
{
	static const char *const words[] = { "no", "yes", "false", "true", "off", "on", "0", "1" };

	for (size_t i = 0; i < ARRAY_SIZE(words); i++) {
		if (!strcasecmp(text, words[i])) {
			*value = i % 2;
			return true;
		}
	}
	return false;
}

void config__write(FILE *out, const char *key, const char *value)
{
	char *read_back = bare_value(value);

	if (streq(read_back, value) && !strpbrk(value, "\n\r")) {
		fprintf(out, "%s = %s\n", key, value);
	} else {
		fprintf(out, "%s = \"", key);
		for (const char *at = value; *at; at++) {
			if (strchr("\n\r", *at))
				fprintf(out, "\\x%02x", *at);
			else
				fprintf(out, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
		}
		fputs("\"\n", out);
	}
	free(read_back);
}
