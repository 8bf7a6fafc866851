// SPDX-License-Identifier: GPL-2.0-only
/* The known bugs that showed. Each is described on the page itself, which may travel alone. */
#include "report/html.h"

#define COMMIT_URL "https://git.kernel.org/stable/c/"
#define COMMIT_DIGITS 12

static void add_case(group_list *bugs, const char *name, const struct result *result)
{
	struct group *bug = groups__find(bugs, name);

	if (!bug) {
		bug = vec_push(bugs);
		bug->key = xstrdup(name);
	}
	if (!bug->members.len || bug->members.at[bug->members.len - 1] != result)
		/* NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers */
		*vec_push(&bug->members) = result;
}

group_list html__find_bugs(const struct results *results)
{
	group_list bugs = {};

	vec_for_each(result, &results->cases) {
		vec_for_each(finding, &result->findings) {
			if (finding->known_bug && result__verdict(result) != VERDICT_SKIP)
				add_case(&bugs, finding->known_bug, result);
		}
	}
	return bugs;
}

/* "commit 1e826983ceef" becomes a link. */
static void write_words(const char *text, FILE *out)
{
	for (const char *at = text, *hit; (hit = strstr(at, "commit ")); at = hit) {
		char *before __free = NULL;
		int digits;

		hit += strlen("commit ");
		digits = (int)strspn(hit, "0123456789abcdef");
		if (digits < COMMIT_DIGITS)
			continue;
		before = xasprintf("%.*s", (int)(hit - text), text);
		xml__put(out, before);
		fprintf(out, "<a href=\"" COMMIT_URL "%.*s\">%.*s</a>", digits, hit, digits, hit);
		text = hit += digits;
	}
	xml__put(out, text);
}

static void write_paragraph(const char *paragraph, FILE *out)
{
	bool is_code = starts_with(paragraph, "    ") || *paragraph == '|';
	bool is_heading = starts_with(paragraph, "## ");
	char *copy __free = text__replace(paragraph, is_code ? "\r" : "\n", " "), *rest = copy;

	if (is_heading) {
		xml__wrap(out, "<h4>", copy + strlen("## "), "</h4>");
		return;
	}
	fputs(is_code ? "<pre>" : "<p>", out);
	while (is_code && rest)
		xml__wrap(out, "", strsep(&rest, "\n"), "\n");
	while (rest) {
		write_words(strsep(&rest, "`"), out);
		xml__wrap(out, "<code>", strsep(&rest, "`"), "</code>");
	}
	fputs(is_code ? "</pre>" : "</p>", out);
}

/* As much of Markdown as the bugs' pages use: headings, paragraphs, and code. */
static void write_prose(const char *text, FILE *out)
{
	while (*(text += strspn(text, "\n"))) {
		const char *end = strstr(text, "\n\n");
		char *paragraph __free = NULL;

		end = end ? end : text + strlen(text);
		paragraph = xasprintf("%.*s", (int)(end - text), text);
		write_paragraph(paragraph, out);
		text = end;
	}
}

static void write_description(const json_t *about, const char *name, FILE *out)
{
	const char *fixed_in = environment__text(about, "fixed_in");
	const char *fix = environment__text(about, "fix");

	write_prose(environment__text(about, "text"), out);
	if (*fixed_in || *fix)
		fputs("<h4>Fix</h4>", out);
	xml__wrap(out, "<p>It is fixed in ", *fixed_in ? fixed_in : NULL, ".</p>");
	if (!*fix)
		return;
	fputs("<blockquote>", out);
	write_prose(fix, out);
	xml__wrap(out, "</blockquote><p><code>perftorture bugs ", name,
		  " --mail</code> prints this patch, with a reproducer.</p>");
}

/* A case has one panel. That of an xfail is under the first of its bugs. */
static bool is_home(const struct page *page, const struct group *bug, const struct result *result)
{
	return result__verdict(result) == VERDICT_XFAIL &&
	       !results__is_bad(page->results, result) &&
	       streq(result__chief_finding(result)->known_bug, bug->key);
}

static void write_bug(const struct page *page, const struct group *bug)
{
	const json_t *about = json_object_get(page->results->known_bugs, bug->key);
	const char *title = environment__text(about, "title");
	FILE *out = page->out;
	u64 lost = 0;

	vec_for_each(member, &bug->members) {
		if (result__excused_loss(*member) &&
		    streq(result__finding(*member, KIND_SILENT_LOSS)->known_bug, bug->key))
			lost = add_capped(lost, result__excused_loss(*member));
	}
	xml__wrap(out, "<details class=\"group\"><summary><b class=\"xfail\">", bug->key, "</b>");
	xml__wrap(out, ": ", *title ? title : NULL, "");
	html__count(page, bug->members.len);
	if (lost)
		fprintf(out, " <small class=\"loss\">%s event%s lost with no count</small>",
			figure(lost).text, lost == 1 ? "" : "s");
	fprintf(out, "</summary><div id=\"bug-%td\">", bug - page->bugs.at);
	write_description(about, bug->key, out);
	fputs("<h4>Where it showed</h4>\n", out);
	vec_for_each(member, &bug->members) {
		if (is_home(page, bug, *member)) {
			html__case(page, *member, false);
			continue;
		}
		fputs("<p>", out);
		html__case_link(page, *member);
		fputs("</p>\n", out);
	}
	fputs("</div></details>\n", out);
}

void html__bugs(const struct page *page)
{
	vec_for_each(bug, &page->bugs)
		write_bug(page, bug);
	/* Only results that were made by hand have an xfail without a bug. */
	vec_for_each(result, &page->results->cases) {
		const struct finding *finding = result__chief_finding(result);

		if (result__verdict(result) == VERDICT_XFAIL &&
		    !results__is_bad(page->results, result) && (!finding || !finding->known_bug))
			html__case(page, result, false);
	}
}
