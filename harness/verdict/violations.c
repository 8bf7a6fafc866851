// SPDX-License-Identifier: GPL-2.0-only
#include "verdict/judge.h"

void violations__add(struct violations *violations, const char *fmt, ...)
{
	va_list args;

	if (violations->count++)
		return;
	va_start(args, fmt);
	vsnprintf(violations->first, sizeof(violations->first), fmt, args);
	va_end(args);
}

struct finding *violations__report(const struct violations *violations, struct result *result,
				   const struct kind *kind, const char *what)
{
	if (!violations->count)
		return NULL;
	return result__find(result, kind, "%s: %lu; the first: %s", what, violations->count,
			    violations->first);
}

const char *violations__of_range(const char *what, u64 least, u64 got, u64 most)
{
	char *text __free = xasprintf("%s: %lu, where there must be %s%lu", what, got,
				      most == UNBOUNDED && least != most ? "at least " : "", least);

	if (most != least && most != UNBOUNDED)
		text__append(&text, " to %lu", most);
	return got < least || got > most ? text__keep(text) : NULL;
}
