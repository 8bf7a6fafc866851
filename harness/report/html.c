// SPDX-License-Identifier: GPL-2.0-only
/* One page that needs no other file and no script. What needs action comes first. */
#include "report/html.h"

#include "base/embedded.h"
#include "report/alike.h"

/* Beyond these, a page of open panels is harder to survey than a list. */
#define MOST_OPEN 3
#define MOST_UNGROUPED 20
/* Each costs a pass over all the cases. */
#define MOST_ANALYSED 50

static void write_shared(const struct page *page, const struct group *group)
{
	char *blame __free = alike__blame(group);
	struct strv shared __strv = {};

	alike__shared(page->results, group, &shared);
	fputs("<dl>", page->out);
	for (size_t i = 0; i < shared.len; i++)
		xml__wrap(page->out, i ? "<dd>" : "<dt>all have</dt><dd>", shared.at[i], "</dd>");
	if (!shared.len)
		fputs("<dt>all have</dt><dd>no setting that most other cases lack</dd>", page->out);
	xml__wrap(page->out, "<dt>blame</dt><dd>", blame, "</dd>");
	fputs("</dl>\n", page->out);
}

static void write_alike(const struct page *page, const struct group *group, size_t rank)
{
	const struct result *first = group->members.at[0];
	size_t others = group->members.len - 1;

	fprintf(page->out, "<section><h3 class=\"%s\">", verdict__name(result__verdict(first)));
	xml__put(page->out, group->key);
	html__count(page, group->members.len);
	fputs("</h3>\n", page->out);
	if (others && rank < MOST_ANALYSED)
		write_shared(page, group);
	html__case(page, first, rank < MOST_OPEN);
	if (others > 1)
		fprintf(page->out,
			"<details class=\"group\"><summary>The other %s</summary><div>\n",
			figure(others).text);
	for (size_t i = 1; i <= others; i++)
		html__case(page, group->members.at[i], false);
	fputs(others > 1 ? "</div></details></section>\n" : "</section>\n", page->out);
}

static void write_action(const struct page *page)
{
	group_list groups = results__alike(page->results);

	if (groups.len)
		fputs("<h2 id=\"action\">Needs action</h2>\n", page->out);
	for (size_t i = 0; i < groups.len; i++)
		write_alike(page, &groups.at[i], i);
	groups__free(&groups);
}

static char *area_of_pass(const struct results *results, const struct result *result)
{
	return result__verdict(result) == VERDICT_PASS ? key__area(results, result) : NULL;
}

static void write_groups(const struct page *page, group_list groups)
{
	vec_for_each(group, &groups) {
		xml__wrap(page->out, "<details class=\"group\"><summary>", group->key, "");
		html__count(page, group->members.len);
		fputs("</summary><div>\n", page->out);
		vec_for_each(member, &group->members) {
			if (result__verdict(*member) != VERDICT_SKIP) {
				html__case(page, *member, false);
				continue;
			}
			xml__wrap(page->out, "<p class=\"name\">", (*member)->name, "");
			xml__wrap(page->out, " <small>", (*member)->tests, "</small>");
			fputs("</p>\n", page->out);
		}
		fputs("</div></details>\n", page->out);
	}
	groups__free(&groups);
}

static const struct section {
	enum verdict verdict;
	const char *title;
} sections[] = {
	{ VERDICT_FAIL, "Failed" },	      { VERDICT_BROKEN, "Broken" },
	{ VERDICT_XFAIL, "With known bugs" }, { VERDICT_XPASS, "Passed despite a known bug" },
	{ VERDICT_PASS, "Passed" },	      { VERDICT_SKIP, "Skipped" },
};

static bool needs_action(enum verdict verdict)
{
	return verdict == VERDICT_FAIL || verdict == VERDICT_BROKEN;
}

static void write_section(const struct page *page, const struct section *section, size_t count)
{
	const struct results *results = page->results;
	enum verdict verdict = section->verdict;

	/* A failure can have a known bug too, which its link must find. */
	if (needs_action(verdict) || !(count || (verdict == VERDICT_XFAIL && page->bugs.len)))
		return;
	fprintf(page->out, "<h2 id=\"%s\">%s", verdict__name(verdict),
		verdict == VERDICT_XFAIL ? "Known bugs" : section->title);
	if (count)
		html__count(page, count);
	fputs("</h2>\n", page->out);
	if (verdict == VERDICT_XFAIL) {
		html__bugs(page);
	} else if (verdict == VERDICT_SKIP) {
		write_groups(page, results__group(results, key__skip_reason));
	} else if (verdict == VERDICT_PASS && count > MOST_UNGROUPED) {
		write_groups(page, results__group(results, area_of_pass));
	} else {
		vec_for_each(result, &results->cases) {
			if (result__verdict(result) == verdict)
				html__case(page, result, results->cases.len <= MOST_OPEN);
		}
	}
}

static void write_environment(json_t *environment, FILE *out)
{
	const char *key;
	json_t *value;

	fputs("<dl>\n", out);
	json_object_foreach(environment, key, value) {
		char *text __free = json__display(value);

		xml__wrap(out, "<dt>", key, "</dt>");
		xml__wrap(out, "<dd>", text, "</dd>\n");
	}
	fputs("</dl>\n", out);
}

static void write_tested(const struct results *results, FILE *out)
{
	json_t *run;
	size_t i;

	fputs("<h2 id=\"tested\">What was tested</h2>\n", out);
	if (!results->runs)
		write_environment(results->environment, out);
	json_array_foreach(results->runs, i, run) {
		char *subject __free = environment__subject(run);

		xml__wrap(out, "<details class=\"group\"><summary>", subject, "</summary><div>");
		write_environment(run, out);
		fputs("</div></details>\n", out);
	}
}

static void write_subject(const struct results *results, FILE *out)
{
	const char *label = environment__text(results->environment, "label");
	char *subject __free = environment__subject(results->environment);
	char *setting __free = environment__setting(results->environment);
	char *shortfall __free = results__shortfall(results);

	if (results->runs) {
		xml__wrap(out, "<p>", label, *label ? ": " : "");
		fprintf(out, "%zu runs</p>\n", json_array_size(results->runs));
	} else {
		xml__wrap(out, "<p>", subject, "</p>\n");
	}
	xml__wrap(out, "<p><small>", setting,
		  "; <a href=\"#tested\">all that was tested</a></small></p>\n");
	xml__wrap(out, "<p class=\"fail\">Cases are missing: the run was ", shortfall, ".</p>\n");
}

static void write_head(const struct results *results, const size_t counts[VERDICTS], FILE *out)
{
	const char *label = environment__text(results->environment, "label");
	const char *outcome = results__outcome(results);

	fprintf(out,
		"<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
		"<meta name=\"viewport\" content=\"width=device-width\">\n"
		"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
		"<title>perftorture: %s",
		outcome);
	xml__wrap(out, ": ", *label ? label : NULL, "");
	fprintf(out,
		"</title>\n<style>\n%s</style></head><body>\n"
		"<h1>perftorture: <span class=\"%s\">%s</span></h1>\n",
		embedded__text("harness/report/html.css"),
		results__exit_code(results) == EXIT_OK ? "pass" : "fail", outcome);
	write_subject(results, out);
	fputs("<nav>", out);
	for (size_t i = 0; i < ARRAY_SIZE(sections); i++) {
		enum verdict verdict = sections[i].verdict;

		if (counts[verdict])
			fprintf(out, "<a class=\"%s\" href=\"#%s\"><b>%s</b> %s</a> ",
				verdict__name(verdict),
				needs_action(verdict) ? "action" : verdict__name(verdict),
				figure(counts[verdict]).text, sections[i].title);
	}
	if (results->runs)
		fputs("<a href=\"#runs\">What changed</a>", out);
	fputs("</nav>\n", out);
}

static void write_left_out(const struct results *results, FILE *out)
{
	struct strv lines __strv = {};

	results__left_out(results, &lines);
	if (!lines.len)
		return;
	fputs("<h2>Left out</h2>\n<pre>", out);
	strv_for_each(line, &lines)
		xml__wrap(out, "", line, "\n");
	fputs("</pre>\n", out);
}

static void write_html(const struct results *results, FILE *out)
{
	struct page page = { results, html__find_bugs(results), out };
	size_t counts[VERDICTS];

	results__count(results, counts);
	write_head(results, counts, out);
	write_action(&page);
	html__matrix(&page);
	for (size_t i = 0; i < ARRAY_SIZE(sections); i++)
		write_section(&page, &sections[i], counts[sections[i].verdict]);
	write_left_out(results, out);
	write_tested(results, out);
	fputs("</body></html>\n", out);
	groups__free(&page.bugs);
}

static const struct format html = {
	.name = "html",
	.summary = "the results as one web page",
	.signature = "^<!DOCTYPE html>.*<title>perftorture: ",
	.write = write_html,
};
REGISTER(format, html);
