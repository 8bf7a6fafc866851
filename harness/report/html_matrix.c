// SPDX-License-Identifier: GPL-2.0-only
/* Several runs on one page: the table, and what changed from one to the next. */
#include "report/html.h"
#include "report/matrix.h"

static void write_run(const struct matrix_run *run, FILE *out)
{
	char *summary __free = results__summary(&run->results);
	char *changes __free = matrix_run__changes(run);
	int code = results__exit_code(&run->results);
	const char *style = code == EXIT_OK ? "pass" : "fail";

	if (code == EXIT_SKIPPED)
		style = "skip";
	xml__wrap(out, "<p>", run->label, *run->label ? ": " : "");
	fprintf(out, "<b class=\"%s\">%s</b><br><small>%s</small>", style,
		results__outcome(&run->results), summary);
	if (run->baseline)
		fprintf(out, "<br><a href=\"#run-%zu\">%s</a>", run->number, changes);
	fputs("</p>", out);
}

static void write_table(const struct matrix *matrix, FILE *out)
{
	fputs("<div class=\"wide\"><table><tr><td></td>", out);
	strv_for_each(column, &matrix->columns)
		xml__wrap(out, "<th scope=\"col\">", column, "</th>");
	strv_for_each(row, &matrix->rows) {
		xml__wrap(out, "</tr>\n<tr><th scope=\"row\">", row, "</th>");
		strv_for_each(column, &matrix->columns) {
			/* On a narrow screen each cell is a block, and says which column it was. */
			xml__wrap(out, "<td data-kernel=\"", column, "\">");
			vec_for_each(run, &matrix->runs) {
				if (matrix_run__is_at(run, row, column))
					write_run(run, out);
			}
			fputs("</td>", out);
		}
	}
	fputs("</tr></table></div>\n", out);
}

static void write_changes(const struct matrix_run *run, FILE *out)
{
	char *changes __free = matrix_run__changes(run);

	xml__wrap(out, "<details class=\"group\"><summary>", run->name, ": ");
	fprintf(out, "<b%s>%s</b>", run->changes.cases[BROKE] ? " class=\"fail\"" : "", changes);
	xml__wrap(out, " <small>against ", run->baseline->name, "</small></summary>");
	fprintf(out, "<div id=\"run-%zu\"><p>Cases judged in both: %zu.</p>", run->number,
		run->changes.judged_in_both);
	for (size_t i = 0; i < CHANGES; i++) {
		if (run->changes.lines[i].len)
			fprintf(out, "<h4>%s</h4>", change_titles[i]);
		strv_for_each(line, &run->changes.lines[i])
			xml__wrap(out, "<p class=\"name\">", line, "</p>\n");
	}
	fputs("</div></details>\n", out);
}

void html__matrix(const struct page *page)
{
	struct matrix matrix __matrix;

	matrix__make(&matrix, page->results);
	if (!matrix.runs.len)
		return;
	fputs("<h2 id=\"runs\">The runs, and what changed</h2>\n", page->out);
	write_table(&matrix, page->out);
	vec_for_each(run, &matrix.runs) {
		if (run->baseline)
			write_changes(run, page->out);
	}
}
