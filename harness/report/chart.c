// SPDX-License-Identifier: GPL-2.0-only
/* The pictures of the HTML page. */
#include "report/html.h"

enum share {
	RECORDED,
	LOST,
	UNEXPLAINED,
	ABSENT,
	SHARES
};

static const struct {
	const char *style, *label;
} shares[SHARES] = {
	[RECORDED] = { "recorded", "recorded" },
	[LOST] = { "lost", "reported lost" },
	[UNEXPLAINED] = { "unexplained", "unexplained" },
	[ABSENT] = { "absent", "not reconciled: overwritten, outside the recording, or unread" },
};

static double percent(u64 part, u64 whole)
{
	return whole ? 100.0 * (double)MIN(part, whole) / (double)whole : 0;
}

/* Divides the emitted events, and returns by how many the counts exceed them. */
static u64 divide(const struct result *result, u64 parts[SHARES])
{
	const u64 counts[] = { result->recorded, result->reported_lost, result->unexplained };
	u64 excess = 0;

	parts[ABSENT] = result->emitted;
	for (size_t i = 0; i < ARRAY_SIZE(counts); i++) {
		parts[i] = MIN(counts[i], parts[ABSENT]);
		parts[ABSENT] -= parts[i];
		excess = add_capped(excess, counts[i] - parts[i]);
	}
	return excess;
}

void chart__bar(const struct result *result, FILE *out)
{
	u64 parts[SHARES];

	divide(result, parts);
	fputs("<span class=\"bar\">", out);
	for (size_t i = 0; i < SHARES; i++) {
		if (parts[i])
			fprintf(out, "<i class=\"%s\" style=\"width:%.2f%%\"></i>", shares[i].style,
				percent(parts[i], result->emitted));
	}
	fputs("</span>", out);
}

void chart__balance(const struct result *result, FILE *out)
{
	u64 parts[SHARES], excess = divide(result, parts);
	const u64 counts[SHARES] = { result->recorded, result->reported_lost, result->unexplained,
				     parts[ABSENT] };

	if (!result->emitted)
		return;
	fprintf(out, "<h4>Balance of %s emitted%s</h4>", figure(result->emitted).text,
		result->totals_only ? ", by the recorder's totals" : "");
	chart__bar(result, out);
	fputs("<p class=\"legend\">", out);
	for (size_t i = 0; i < SHARES; i++) {
		if (counts[i] || i != ABSENT)
			fprintf(out, "<span><i class=\"%s\"></i><b>%s</b> %s</span> ",
				shares[i].style, figure(counts[i]).text, shares[i].label);
	}
	if (excess)
		fprintf(out, "<span>which is <b>%s</b> more than were emitted</span>",
			figure(excess).text);
	fputs("</p>\n", out);
}

/* Loss is reported for a ring, not for a gap, so all gaps share the colour of the balance. */
static const char *gap_style(const struct result *result)
{
	if (result->unexplained)
		return result->reported_lost ? "mixed" : "unexplained";
	return result->reported_lost ? "lost" : "absent";
}

/* Leaves the element open, in the middle of its style. */
static void open_mark(const struct timeline *line, const struct mark *mark, const char *style,
		      FILE *out)
{
	double left = percent(mark->from, line->emitted);

	fprintf(out, "<i class=\"%s\" style=\"left:%.2f%%;width:%.2f%%", style, left,
		MAX(percent(mark->to, line->emitted) - left, 0));
}

static bool is_partial(const struct mark *gap)
{
	return gap->to > gap->from && gap->count < gap->to - gap->from;
}

static void draw_gap(const struct timeline *line, const struct mark *gap, const char *style,
		     FILE *out)
{
	char *styles __free = xasprintf("gap %s", style);
	double height = is_partial(gap) ? percent(gap->count, gap->to - gap->from) : 100;

	open_mark(line, gap, styles, out);
	fprintf(out, ";height:%.0f%%", height);
	fprintf(out, "\" title=\"%s missing, from event %s to %s\">", figure(gap->count).text,
		figure(gap->from).text, figure(MAX(gap->to, 1) - 1).text);
	/* A smaller gap has no room for its figure. */
	if (percent(gap->count, line->emitted) >= 8 && height >= 85)
		fprintf(out, "<span>%s</span>", figure(gap->count).text);
	fputs("</i>", out);
}

static void draw_track(const struct result *result, const struct timeline *line, FILE *out)
{
	fputs("<span class=\"track\">", out);
	vec_for_each(span, &line->unwanted) {
		open_mark(line, span, "gap unwanted", out);
		fputs("\"></i>", out);
	}
	vec_for_each(gap, &line->gaps)
		draw_gap(line, gap, gap_style(result), out);
	vec_for_each(report, &line->loss_reports) {
		open_mark(line, report, "report", out);
		fprintf(out, "\" title=\"%s reported lost, before event %s\"></i>",
			figure(report->count).text, figure(report->from).text);
	}
	vec_for_each(fault, &line->faults) {
		const char *label = fault->label ? fault->label : "";

		open_mark(line, fault, "fault", out);
		xml__wrap(out, "\" title=\"", label, "\">");
		xml__wrap(out, "", label, "</i>");
	}
	fputs("</span>", out);
}

static void draw_stream(const struct result *result, const struct timeline *line, FILE *out)
{
	fprintf(out, "<span>stream %td <small>tid %u</small></span><span class=\"lane\">",
		line - result->timelines.at, line->tid);
	if (line->emitted)
		draw_track(result, line, out);
	else
		fputs("emitted nothing", out);
	fprintf(out, "</span><span>%s of %s</span>\n", figure(line->recorded).text,
		figure(line->emitted).text);
}

void chart__timelines(const struct result *result, FILE *out)
{
	bool gaps = false, partial = false, unwanted = false, reports = false, faults = false;
	u64 drawn = 0;

	if (!result->timelines.len || !result->emitted)
		return;
	fputs("<h4>Each stream, from its first event to its last</h4><div class=\"streams\">", out);
	vec_for_each(line, &result->timelines) {
		draw_stream(result, line, out);
		vec_for_each(gap, &line->gaps)
			partial |= is_partial(gap);
		unwanted |= line->unwanted.len > 0;
		gaps |= line->gaps.len > 0;
		reports |= line->loss_reports.len > 0;
		faults |= line->faults.len > 0;
		drawn += line->emitted;
	}
	fputs("</div><p class=\"legend\"><span><i class=\"recorded\"></i>recorded</span> ", out);
	if (gaps)
		fprintf(out, "<span><i class=\"%s\"></i>missing%s</span> ", gap_style(result),
			partial ? " (the height is the share)" : "");
	if (unwanted)
		fputs("<span><i class=\"unwanted\"></i>not to be recorded</span> ", out);
	if (reports)
		fputs("<span><i class=\"report\"></i>loss report</span> ", out);
	if (faults)
		fputs("<span><i class=\"fault\"></i>fault</span> ", out);
	if (drawn < result->emitted)
		fputs("<span>Further streams are not drawn.</span>", out);
	fputs("</p>\n", out);
}
