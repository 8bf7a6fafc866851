/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * INI files as people save them: any line ending, a byte order mark, UTF-16,
 * indentation, comments after values, quoted values, keys in any letter case.
 * Scenarios, descriptions and known-bug lists are all read through here.
 * inih cannot do it: it cuts section names at 49 bytes, and knows no quotes.
 */
#ifndef BASE_CONFIG_H
#define BASE_CONFIG_H

#include "base/text.h"

#define CONFIG_MAX_BYTES (1 << 20)

struct config_entry {
	const char *section; /* as written; "" before the first */
	const char *key;     /* in lower case, with '-' for '_' and ' ' */
	const char *value;
	int line;
	u64 format;	    /* as the file has declared it so far; 0 if it has not */
	bool opens_section; /* it is the first since a [section] line */
};

typedef int config_handler(void *context, const struct config_entry *entry);

/*
 * Hands every entry to the handler, except "format", which must be no newer
 * than newest_format. An error reads "NAME:LINE: cause".
 */
int config__parse(const char *name, const char *text, size_t size, u64 newest_format,
		  config_handler *handler, void *context);
int config__load(const char *path, u64 newest_format, config_handler *handler, void *context);

/* yes, true, on, 1, and their opposites. */
bool config__to_bool(const char *text, bool *value);
/* Writes "key = value" so that it reads back the same. */
void config__write(FILE *out, const char *key, const char *value);

#endif
