// SPDX-License-Identifier: GPL-2.0-only
/* What every display and format says alike. */
#include "report/links.h"

void results__count(const struct results *results, size_t counts[VERDICTS])
{
	memset(counts, 0, VERDICTS * sizeof(*counts));
	vec_for_each(result, &results->cases)
		counts[result__verdict(result)]++;
}

bool results__is_bad(const struct results *results, const struct result *result)
{
	return result__verdict(result) == VERDICT_FAIL ||
	       result__verdict(result) == VERDICT_BROKEN ||
	       (result__verdict(result) == VERDICT_XFAIL && results->strict);
}

/* The results of earlier releases lack the fact where an experiment was skipped. */
static bool tests_kernel(const struct result *result)
{
	return facts__find(&result->facts, FACT_EXPERIMENT) || starts_with(result->name, "kernel/");
}

bool results__leave_a_tool_unjudged(const struct results *results)
{
	size_t runs = MAX(json_array_size(results->runs), 1);
	struct {
		bool asked, judged;
	} *tools __free = xcalloc(runs, sizeof(*tools));

	vec_for_each(result, &results->cases) {
		enum verdict verdict = result__verdict(result);

		if (tests_kernel(result))
			continue;
		tools[result->run].asked = true;
		tools[result->run].judged |= verdict != VERDICT_SKIP && verdict != VERDICT_BROKEN;
	}
	for (size_t i = 0; i < runs; i++) {
		if (tools[i].asked && !tools[i].judged)
			return true;
	}
	return false;
}

int results__exit_code(const struct results *results)
{
	size_t counts[VERDICTS];

	results__count(results, counts);
	if (counts[VERDICT_FAIL] || (counts[VERDICT_XFAIL] && results->strict))
		return EXIT_FINDING;
	vec_for_each(result, &results->cases) {
		if (facts__find(&result->facts, FACT_BAD_COMMAND))
			return EXIT_USAGE;
	}
	if (counts[VERDICT_BROKEN] || results->interrupted || results->missing_shards)
		return EXIT_BROKEN;
	if (counts[VERDICT_SKIP] == results->cases.len || results__leave_a_tool_unjudged(results))
		return EXIT_SKIPPED;
	return EXIT_OK;
}

const char *results__outcome(const struct results *results)
{
	switch (results__exit_code(results)) {
	case EXIT_OK:
		return "passed";
	case EXIT_FINDING:
		return "failed";
	case EXIT_SKIPPED:
		return "nothing tested";
	default:
		return "incomplete";
	}
}

char *results__shortfall(const struct results *results)
{
	if (results->not_run)
		return xasprintf("stopped at the first failure, with %lu case%s not run",
				 results->not_run, results->not_run == 1 ? "" : "s");
	if (results->missing_shards)
		return xasprintf("%s, without %s",
				 results->interrupted ? "interrupted" : "incomplete",
				 results->missing_shards);
	return results->interrupted ? xstrdup("interrupted") : NULL;
}

char *results__summary(const struct results *results)
{
	char *shortfall __free = results__shortfall(results);
	size_t counts[VERDICTS];
	char *text;

	results__count(results, counts);
	text = xasprintf("%zu passed, %zu failed, %zu skipped", counts[VERDICT_PASS],
			 counts[VERDICT_FAIL], counts[VERDICT_SKIP]);
	if (counts[VERDICT_XFAIL])
		text__append(&text, ", %zu showed known bugs", counts[VERDICT_XFAIL]);
	if (counts[VERDICT_XPASS])
		text__append(&text, ", %zu passed despite a known bug", counts[VERDICT_XPASS]);
	if (counts[VERDICT_BROKEN])
		text__append(&text, ", %zu broken", counts[VERDICT_BROKEN]);
	if (shortfall)
		text__append(&text, "; %s", shortfall);
	else if (counts[VERDICT_SKIP] < results->cases.len &&
		 results__exit_code(results) == EXIT_SKIPPED)
		text__append(&text, "; %s recorder was never judged",
			     results->runs ? "one" : "the");
	return text;
}

char *result__balance(const struct result *result)
{
	bool exact = result->emitted == result->recorded + result->reported_lost;

	return xasprintf("%lu emitted%s %lu recorded%s %lu reported lost", result->emitted,
			 exact ? " =" : ",", result->recorded, exact ? " +" : ",",
			 result->reported_lost);
}

static void add_line(struct strv *lines, const char *label, const char *text)
{
	char *printable __free = text ? text__printable(text) : NULL;

	if (printable)
		strv__addf(lines, "%s: %s", label, printable);
}

static void add_account(const struct result *result, struct strv *lines)
{
	vec_for_each(finding, &result->findings) {
		char *bug __free = finding__bug(finding);

		strv__addf(lines, "%s%s%s%s: %s", finding->kind, bug ? " (known bug " : "",
			   bug ? bug : "", bug ? ")" : "", finding->message);
		if (finding->blame)
			strv__addf(lines, "blame: %s: %s", finding->blame,
				   finding->blame_evidence ?: "");
	}
	add_line(lines, "not judged", result__unjudged(result));
	strv_for_each(note, &result->notes)
		add_line(lines, "note", note);
	if (result->folder)
		add_line(lines, "command", result->command);
}

void result__details(const struct result *result, struct strv *lines)
{
	add_account(result, lines);
	add_line(lines, "evidence", result->folder);
	add_line(lines, "again", result->rerun);
}

void result__portable_details(const struct results *results, const struct result *result,
			      struct strv *lines)
{
	char *evidence __free = link__evidence(results, result);
	char *again __free = link__command(results, result);
	char *balance __free = result__balance(result);

	if (result->emitted)
		strv__add(lines, balance);
	if (result__reason(result))
		strv__add(lines, result__reason(result));
	add_account(result, lines);
	add_line(lines, "tests", result->tests);
	add_line(lines, "evidence", evidence);
	add_line(lines, "again", again);
}

void results__free(struct results *results)
{
	vec_for_each(result, &results->cases)
		result__free(result);
	free(results->cases.at);
	free(results->missing_shards);
	json_decref(results->environment);
	json_decref(results->runs);
	json_decref(results->known_bugs);
	*results = (struct results){};
}
