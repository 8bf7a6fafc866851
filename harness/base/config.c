// SPDX-License-Identifier: GPL-2.0-only
#include "base/config.h"

#include <ctype.h>
#include <iconv.h>

#include "base/file.h"

#define UTF8_MARK "\xef\xbb\xbf"

/* A copy in UTF-8, or NULL if it is not text. Bytes pass unchanged unless marked as UTF-16. */
static char *decode(const char *bytes, size_t size)
{
	size_t room = size * 2;
	char *text = xcalloc(room + 1, 1), *end = text, *in = (char *)bytes;

	if (size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2))) {
		iconv_t converter = iconv_open("UTF-8", "UTF-16");

		if (converter == (iconv_t)-1)
			die(EXIT_BROKEN, "the C library cannot convert UTF-16");
		iconv(converter, &in, &size, &end, &room);
		iconv_close(converter);
	} else {
		end = mempcpy(text, bytes, size);
		size = 0;
	}
	if (!size && end == text + strlen(text))
		return text;
	free(text);
	return NULL;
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

static int check_format(const char *value, u64 newest, u64 *declared)
{
	u64 format;

	if (!text__to_u64(value, &format) || !format)
		return fail(-EINVAL, "format must be a version number, not '%s'", value);
	if (format > newest)
		return fail(-EINVAL,
			    "format %lu is newer than this perftorture, which reads up to %lu",
			    format, newest);
	*declared = format;
	return 0;
}

/* Cuts the next line off *rest, which is NULL after the last. */
static char *next_line(char **rest)
{
	bool crlf = starts_with(*rest + strcspn(*rest, "\r\n"), "\r\n");
	char *line = strsep(rest, "\r\n");

	if (crlf)
		++*rest;
	text__trim(line);
	return line;
}

/* The entry keeps the section, which points into its line. */
static int take_line(char *line, struct config_entry *entry, u64 newest_format,
		     config_handler *handler, void *context)
{
	bool is_section = line[0] == '[';
	char *rest = line + is_section, *name = strsep(&rest, is_section ? "]" : "=:");
	char *value __free = NULL;
	int err;

	if (!rest)
		return fail(-EINVAL, "expected 'key = value' or '[section]'");
	text__trim(name);
	if (is_section) {
		entry->section = name;
		entry->opens_section = true;
		return 0;
	}
	text__lower(name, "_ ");
	entry->key = name;
	entry->value = value = bare_value(rest);
	if (streq(name, "format"))
		return check_format(value, newest_format, &entry->format);
	err = handler(context, entry);
	entry->opens_section = false;
	return err;
}

int config__parse(const char *name, const char *text, size_t size, u64 newest_format,
		  config_handler *handler, void *context)
{
	char *copy __free = NULL, *rest;
	struct config_entry entry = { .section = "" };

	if (size > CONFIG_MAX_BYTES)
		return fail(-EFBIG, "%s: larger than the limit of 1 MB", name);
	copy = decode(text, size);
	if (!copy)
		return fail(-EINVAL, "%s: not a text file", name);
	rest = copy + (starts_with(copy, UTF8_MARK) ? strlen(UTF8_MARK) : 0);
	while (rest) {
		char *line = next_line(&rest);

		entry.line++;
		if (line[0] && !strchr(";#", line[0]) &&
		    take_line(line, &entry, newest_format, handler, context))
			return fail(-EINVAL, "%s:%d: %s", name, entry.line, last_error());
	}
	return 0;
}

int config__load(const char *path, u64 newest_format, config_handler *handler, void *context)
{
	size_t size;
	char *text __free = file__read(path, CONFIG_MAX_BYTES + 1, &size);

	if (!text)
		return fail(-ENOENT, "cannot read %s: %m", path);
	return config__parse(path, text, size, newest_format, handler, context);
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
