// SPDX-License-Identifier: GPL-2.0-only
/*
 * A summary in GitHub's Markdown. All text from the results is set as code, where
 * no markup, mention or address is live. The limits keep the whole under the 1 MB
 * that a job summary may have.
 */
#include "report/alike.h"
#include "report/matrix.h"

#define MOST_ITEMS 50u /* in a section */
#define MOST_NAMES 8u  /* of the other cases that fail alike */
#define MOST_RUNS 16u  /* in the table, each way */
#define MOST_LINES 16u /* of a case */
#define LONGEST_LINE 700
#define LONGEST_SPAN 300

static char *shorten(const char *text, int longest)
{
	char *whole __free = text__printable(text);

	if (strlen(whole) <= (size_t)longest)
		return xstrdup(whole);
	while ((whole[longest] & 0xc0) == 0x80)
		longest--;
	return xasprintf("%.*s...", longest, whole);
}

/* A backtick would end the span, and a bar the table's cell, so they go the way of controls. */
static void put_code(FILE *out, const char *text)
{
	char *shown __free = shorten(*text ? text : " ", LONGEST_SPAN);

	fputc('`', out);
	for (const char *at = shown; *at; at++) {
		if (*at == '`' || *at == '|')
			fprintf(out, "\\x%02x", *at);
		else
			fputc(*at, out);
	}
	fputc('`', out);
}

static void say_rest(size_t count, const char *what, FILE *out)
{
	if (count > MOST_ITEMS)
		fprintf(out, "\nAnd %zu more %s.\n", count - MOST_ITEMS, what);
}

static void write_failure(const struct results *results, const struct result *result, FILE *out)
{
	struct strv lines __strv = {};

	fprintf(out, "\n**%s** ", verdict__name(result__verdict(result)));
	put_code(out, result->name);
	fputs("\n\n", out);
	result__portable_details(results, result, &lines);
	for (size_t i = 0; i < MIN(lines.len, MOST_LINES); i++) {
		char *line __free = shorten(lines.at[i], LONGEST_LINE);

		fprintf(out, "    %s\n", line);
	}
	if (lines.len > MOST_LINES)
		fprintf(out, "    and %zu more lines\n", lines.len - MOST_LINES);
}

static void write_alike(const struct results *results, const struct group *group, FILE *out)
{
	char *blame __free = alike__blame(group);
	struct strv shared __strv = {};
	size_t count = group->members.len;

	fputs("\n#### ", out);
	put_code(out, group->key);
	fprintf(out, ": %zu case%s\n\n", count, count == 1 ? "" : "s");
	alike__shared(results, group, &shared);
	strv_for_each(line, &shared) {
		fputs("- All have ", out);
		put_code(out, line);
		fputc('\n', out);
	}
	if (blame && count > 1)
		fprintf(out, "- Blame: %s\n", blame);
	write_failure(results, group->members.at[0], out);
	for (size_t i = 1; i < MIN(count, MOST_NAMES + 1); i++) {
		fputs(i == 1 ? "\nAlike: " : ", ", out);
		put_code(out, group->members.at[i]->name);
	}
	if (count > MOST_NAMES + 1)
		fprintf(out, " and %zu more", count - MOST_NAMES - 1);
	fputs(count > 1 ? ".\n" : "", out);
}

static void write_failures(const struct results *results, FILE *out)
{
	group_list groups = results__alike(results);

	if (groups.len)
		fputs("\n### Needs action\n", out);
	for (size_t i = 0; i < MIN(groups.len, MOST_ITEMS); i++)
		write_alike(results, &groups.at[i], out);
	say_rest(groups.len, "kinds of failure", out);
	groups__free(&groups);
}

static void write_cell(const struct matrix *matrix, const char *row, const char *column, FILE *out)
{
	size_t shown = 0;

	fputs(" | ", out);
	vec_for_each(run, &matrix->runs) {
		char *summary __free = NULL;

		if (!matrix_run__is_at(run, row, column) || run - matrix->runs.at >= MOST_ITEMS)
			continue;
		summary = results__summary(&run->results);
		fputs(shown++ ? "<br>" : "", out);
		if (*run->label)
			put_code(out, run->label);
		fprintf(out, " **%s**: %s", results__outcome(&run->results), summary);
	}
}

static void write_change(const struct matrix_run *run, FILE *out)
{
	char *changes __free = matrix_run__changes(run);

	fputs("- ", out);
	put_code(out, run->name);
	fputs(" against ", out);
	put_code(out, run->baseline->name);
	fprintf(out, ": %s\n", changes);
}

static void write_matrix(const struct results *results, FILE *out)
{
	struct matrix matrix __matrix;
	size_t columns;

	matrix__make(&matrix, results);
	if (!matrix.runs.len)
		return;
	columns = MIN(matrix.columns.len, MOST_RUNS);
	fputs("\n### The runs, and what changed\n\n| recorder", out);
	for (size_t j = 0; j < columns; j++) {
		fputs(" | ", out);
		put_code(out, matrix.columns.at[j]);
	}
	fputs(" |\n|---|", out);
	for (size_t j = 0; j < columns; j++)
		fputs("---|", out);
	for (size_t i = 0; i < MIN(matrix.rows.len, MOST_RUNS); i++) {
		fputs("\n| ", out);
		put_code(out, matrix.rows.at[i]);
		for (size_t j = 0; j < columns; j++)
			write_cell(&matrix, matrix.rows.at[i], matrix.columns.at[j], out);
		fputs(" |", out);
	}
	fputs("\n\n", out);
	for (size_t i = 1; i < MIN(matrix.runs.len, MOST_ITEMS); i++)
		write_change(&matrix.runs.at[i], out);
	if (MAX(matrix.rows.len, matrix.columns.len) > MOST_RUNS)
		fputs("\nThe table is cut short; the HTML page has all of it.\n", out);
	say_rest(matrix.runs.len, "runs", out);
}

static void write_areas(const struct results *results, FILE *out)
{
	group_list areas = results__group(results, key__area);

	if (areas.len)
		fputs("\n| area | pass | fail | xfail | xpass | skip | broken |\n"
		      "|---|--:|--:|--:|--:|--:|--:|\n",
		      out);
	for (size_t i = 0; i < MIN(areas.len, MOST_ITEMS); i++) {
		size_t counts[VERDICTS] = {};

		vec_for_each(member, &areas.at[i].members)
			counts[result__verdict(*member)]++;
		fputs("| ", out);
		put_code(out, areas.at[i].key);
		for (size_t verdict = 0; verdict < VERDICTS; verdict++)
			fprintf(out, " | %s", counts[verdict] ? figure(counts[verdict]).text : "");
		fputs(" |\n", out);
	}
	say_rest(areas.len, "areas", out);
	groups__free(&areas);
}

static char *known_bugs_shown(const struct results *results, const struct result *result)
{
	struct strv bugs __strv = {};

	vec_for_each(finding, &result->findings) {
		char *bug __free = finding__bug(finding);

		if (bug)
			strv__add_once(&bugs, bug);
	}
	return bugs.len ? strv__join(&bugs, " and ") : NULL;
}

static char *known_bug_gone(const struct results *results, const struct result *result)
{
	if (result__verdict(result) != VERDICT_XPASS)
		return NULL;
	return xstrdup(result__reason(result) ?: "");
}

static void write_groups(group_list groups, const char *title, const char *column, FILE *out)
{
	if (groups.len)
		fprintf(out, "\n### %s\n\n| %s | cases | such as |\n|---|--:|---|\n", title,
			column);
	for (size_t i = 0; i < MIN(groups.len, MOST_ITEMS); i++) {
		fputs("| ", out);
		put_code(out, groups.at[i].key);
		fprintf(out, " | %zu | ", groups.at[i].members.len);
		put_code(out, groups.at[i].members.at[0]->name);
		fputs(" |\n", out);
	}
	say_rest(groups.len, "rows", out);
	groups__free(&groups);
}

static void write_left_out(const struct results *results, FILE *out)
{
	struct strv lines __strv = {};

	results__left_out(results, &lines);
	if (lines.len)
		fputs("\n### Left out\n\n", out);
	for (size_t i = 0; i < MIN(lines.len, MOST_ITEMS); i++) {
		char *line __free = shorten(lines.at[i], LONGEST_LINE);

		fprintf(out, "    %s\n", line);
	}
	say_rest(lines.len, "lines", out);
}

static void write_markdown(const struct results *results, FILE *out)
{
	char *subject __free = environment__subject(results->environment);
	const char *label = environment__text(results->environment, "label");
	char *setting __free = environment__setting(results->environment);
	char *summary __free = results__summary(results);

	fprintf(out, "## perftorture: %s\n\n", results__outcome(results));
	if (!results->runs || *label)
		put_code(out, results->runs ? label : subject);
	if (results->runs)
		fprintf(out, "%s%zu runs", *label ? ", " : "", json_array_size(results->runs));
	fprintf(out, ": %s\n", summary);
	if (*setting) {
		fputc('\n', out);
		put_code(out, setting);
		fputc('\n', out);
	}
	write_failures(results, out);
	write_matrix(results, out);
	write_groups(results__group(results, known_bugs_shown), "Known bugs that showed", "bug",
		     out);
	write_groups(results__group(results, known_bug_gone), "Known bugs that did not", "bug",
		     out);
	write_groups(results__group(results, key__skip_reason), "Skipped", "reason", out);
	write_left_out(results, out);
	if (results->cases.len)
		fputs("\n### All cases\n", out);
	write_areas(results, out);
}

static const struct format markdown = {
	.name = "markdown",
	.summary = "a summary in Markdown",
	.signature = "^## perftorture: ",
	.write = write_markdown,
};
REGISTER(format, markdown);
