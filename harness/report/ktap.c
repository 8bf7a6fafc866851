// SPDX-License-Identifier: GPL-2.0-only
/* KTAP version 1, with kselftest's directives. */
#include "report/report.h"

static void begin(const struct results *results, size_t planned)
{
	char *subject __free = environment__subject(results->environment);

	printf("KTAP version 1\n1..%zu\n# %s\n", planned, subject);
}

static void finished(const struct results *results, const struct result *result)
{
	static const char *const directives[VERDICTS] = {
		[VERDICT_XFAIL] = "XFAIL",
		[VERDICT_XPASS] = "XPASS",
		[VERDICT_SKIP] = "SKIP",
		[VERDICT_BROKEN] = "ERROR",
	};
	/* In a name, '#' would start a directive. */
	char *name __free = text__replace(result->name, "#", "\\x23");
	char *balance __free = result__balance(result);
	const char *directive = directives[result__verdict(result)];
	struct strv lines __strv = {};

	if (result->emitted)
		printf("# %s: %s\n", name, balance);
	result__details(result, &lines);
	if (result__reason(result) && !directive)
		strv__add(&lines, result__reason(result));
	strv_for_each(line, &lines)
		printf("# %s: %s\n", name, line);
	printf("%sok %zu %s", results__is_bad(results, result) ? "not " : "", results->cases.len,
	       name);
	if (directive)
		printf(" # %s%s%s", directive, result__reason(result) ? " " : "",
		       result__reason(result) ?: "");
	putchar('\n');
}

static void end(const struct results *results)
{
	char *shortfall __free = results__shortfall(results);
	struct strv left_out __strv = {};
	size_t counts[VERDICTS];

	results__count(results, counts);
	results__left_out(results, &left_out);
	strv_for_each(line, &left_out)
		printf("# %s\n", line);
	if (shortfall)
		printf("Bail out! %s\n", shortfall);
	printf("# Totals: pass:%zu fail:%zu xfail:%zu xpass:%zu skip:%zu error:%zu\n",
	       counts[VERDICT_PASS], counts[VERDICT_FAIL], counts[VERDICT_XFAIL],
	       counts[VERDICT_XPASS], counts[VERDICT_SKIP], counts[VERDICT_BROKEN]);
}

const struct display ktap_display = { begin, NULL, finished, end };
