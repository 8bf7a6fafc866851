// SPDX-License-Identifier: GPL-2.0-only
#include "report/links.h"

#include <ctype.h>
#include <libgen.h>
#include <unistd.h>

/* Both are absolute, and have no links, dots or doubled slashes. */
static char *path_between(const char *from, const char *to)
{
	char *start __free = xasprintf("%s/", streq(from, "/") ? "" : from);
	char *end __free = xasprintf("%s/", streq(to, "/") ? "" : to);
	char *path = xstrdup("");
	size_t shared = 0;

	for (size_t i = 0; start[i] && start[i] == end[i]; i++) {
		if (start[i] == '/')
			shared = i + 1;
	}
	for (const char *at = start + shared; *at; at++) {
		if (*at == '/')
			text__append(&path, "../");
	}
	text__append(&path, "%s", *path || end[shared] ? end + shared : "./");
	path[strlen(path) - 1] = '\0';
	return path;
}

char *link__evidence(const struct results *results, const struct result *result)
{
	char *real __free =
		result->kept_at && results->base ? realpath(result->kept_at, NULL) : NULL;

	return real ? path_between(results->base, real) : NULL;
}

char *link__url(const struct results *results, const struct result *result, const char *file)
{
	char *path __free = link__evidence(results, result), *url = NULL;
	char *whole __free = path ? xasprintf("%s/%s", result->kept_at, file) : NULL;

	if (!path || access(whole, F_OK))
		return NULL;
	for (const char *at = path; *at; at++)
		text__append(&url, isalnum((u8)*at) || strchr("/._-", *at) ? "%c" : "%%%02X",
			     (u8)*at);
	text__append(&url, "/%s", file);
	return url;
}

char *link__resolve(const char *base, const char *url)
{
	char *path = xasprintf("%s/%s", base, url), *to = path + strlen(base);

	for (const char *at = to; *at; at++) {
		if (*at == '%' && isxdigit((u8)at[1]) && isxdigit((u8)at[2])) {
			*to++ = (char)strtoul((char[]){ at[1], at[2], '\0' }, NULL, 16);
			at += 2;
		} else {
			*to++ = *at;
		}
	}
	*to = '\0';
	return path;
}

char *link__base(const char *file)
{
	char *copy __free = xstrdup(file);

	return realpath(
		starts_with(file, "/dev/") && !starts_with(file, "/dev/shm/") ? "." : dirname(copy),
		NULL);
}

char *link__command(const struct results *results, const struct result *result)
{
	char *evidence __free = link__evidence(results, result);
	struct strv saved __strv = {}, words __strv = {};

	if (!result->rerun)
		return NULL;
	/* What was saved is PROGRAM replay FILE OPTION... */
	if (strv__split(&saved, result->rerun) || saved.len < 3 || !(evidence || result->tests))
		return xstrdup(result->rerun);
	strv__add(&words, "perftorture");
	strv__add(&words, evidence ? "replay" : "run");
	if (evidence)
		strv__addf(&words, "%s%s/scenario.ini", *evidence == '-' ? "./" : "", evidence);
	else
		strv__add(&words, result->name);
	strv__extend(&words, saved.at + 3);
	return strv__quote(&words);
}
