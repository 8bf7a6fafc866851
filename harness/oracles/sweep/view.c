// SPDX-License-Identifier: GPL-2.0-only
/* What is left of an output without the parts that vary by themselves. Each is named here. */
#include <ctype.h>

#include "oracles/sweep/sweep.h"

/* From each of these to the end of its line. */
static const char *const varying[] = {
	"(Tip: ",	      /* drawn at random */
	"captured on",	      /* of a pipe, it is the present time */
	"captured-on",	      /* likewise */
	"(Cannot load tips",  /* as perf was installed */
	"/tmp/perf-vdso.so-", /* a temporary name */
	"/tmp/perf-kmod-",    /* likewise */
};

/* A word of hexadecimal digits, with a decimal one among them. Returns its length, or 0. */
static size_t number_at(const char *at)
{
	size_t length = strspn(at, "0123456789abcdefx.,");

	if (isdigit((u8)*at))
		return length;
	return strcspn(at, "0123456789") < length && !isalpha((u8)at[length]) ? length : 0;
}

/* Columns are as wide as their numbers, and a rate has the prefix that suits it. */
static void take_out_numbers(char *text)
{
	char *to = text;

	for (const char *at = text; *at;) {
		size_t number =
			to > text && isalpha((u8)to[-1]) && !isdigit((u8)*at) ? 0 : number_at(at);
		bool is_padding = *at == ' ' &&
				  (to == text || strchr(" \n(", to[-1]) || strchr(" \n", at[1]));

		if (number)
			*to++ = '#';
		else if (!is_padding && !(strchr("KMG", *at) && starts_with(at + 1, "/sec")))
			*to++ = *at;
		at += number ?: 1;
	}
	*to = '\0';
}

char *view__of_text(const char *text, bool is_exact)
{
	char *view = xstrdup(text);

	for (size_t i = 0; i < ARRAY_SIZE(varying); i++) {
		char *to = strstr(view, varying[i]), *from = to;

		while (from && *from) {
			if (starts_with(from, varying[i]))
				from += strcspn(from, "\n");
			else
				*to++ = *from++;
		}
		if (to)
			*to = '\0';
	}
	if (!is_exact)
		take_out_numbers(view);
	return view;
}

char *view__of_outcome(const struct outcome *outcome, bool is_exact)
{
	char *out __free = view__of_text(outcome->out, is_exact);
	char *err __free = view__of_text(outcome->err, is_exact);

	if (outcome->hung)
		return xstrdup("does not end\n");
	/* What it had printed by then depends on its buffers. */
	if (outcome__crash(outcome))
		return xasprintf("dies of SIG%s\n", outcome__crash(outcome));
	return xasprintf("exits with %d\n%s[standard error]\n%s\n[standard output]\n%s\n",
			 outcome->status, outcome->effects, err, out);
}
