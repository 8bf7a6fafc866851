// SPDX-License-Identifier: GPL-2.0-only
/* The table of -s and -S: its counts are the program's, and its times those of the lines above it.
 */
#include <math.h>

#include "oracles/trace/trace.h"

#define MOST_ERRNO 4095

struct tally {
	u64 least_calls, most_calls, errors;
	double least_total, most_total;
	u32 errnos[MOST_ERRNO + 1];
	u64 timed; /* lines that show a duration */
	double sum, squares, shortest, longest;
};

static struct wrong wrong_total(const char *what, const struct summary_row *row)
{
	return (struct wrong){ what, row->line, .kind = KIND_WRONG_TOTAL };
}

/* A call is counted when it returns. */
static enum presence presence(const struct tracing *tracing, const struct made_call *call)
{
	return call->kind == CALL_EXIT || call->kind == CALL_FAULT ? NEVER_SHOWN :
								     calls__presence(tracing, call);
}

static void count(const struct tracing *tracing, u32 tid, const char *name, struct tally *tally)
{
	vec_for_each(call, &tracing->made.calls) {
		double duration = call->shown ? call->shown->duration_ms : -1;

		if (call->tid != tid || !streq(call->name, name) ||
		    presence(tracing, call) == NEVER_SHOWN)
			continue;
		tally->most_calls++;
		tally->least_calls += presence(tracing, call) == ALWAYS_SHOWN;
		tally->least_total += calls__least_ms(tracing, call);
		tally->most_total += calls__most_ms(tracing, call);
		if (call->result < 0 && call->result >= -MOST_ERRNO) {
			tally->errors++;
			tally->errnos[-call->result]++;
		}
		if (duration < 0)
			continue;
		tally->shortest = tally->timed++ ? MIN(tally->shortest, duration) : duration;
		tally->longest = MAX(tally->longest, duration);
		tally->sum += duration;
		tally->squares += duration * duration;
	}
}

static void check_errnos(struct tracing *tracing, const struct summary_row *row,
			 struct tally *tally)
{
	char *copy __free = xstrdup(row->errnos), *rest = copy, *count;
	u64 listed = 0;

	while ((count = strsep(&rest, ";")) && *count) {
		const char *name = strsep(&count, ":");
		const struct constant *constant = made__constant(&tracing->made, "errno", name);
		u64 shown = count ? strtoul(count, NULL, 10) : 0;

		listed += shown;
		if (!constant || constant->value > MOST_ERRNO ||
		    tally->errnos[constant->value] != shown)
			tracing__wrong(tracing, wrong_total("errno", row),
				       "%s did not fail %lu times with %s", row->name, shown, name);
	}
	if (listed != (tracing->request.shows_errnos ? tally->errors : 0))
		tracing__wrong(tracing, wrong_total("errnos", row), "%lu errors are listed by name",
			       listed);
}

static bool differs(double shown, double truth, double roundings)
{
	return fabs(shown - truth) > roundings * ROUNDING_MS;
}

/* The deviation is that of the mean, in percent of it. */
static void check_against_lines(struct tracing *tracing, const struct summary_row *row,
				const struct tally *tally)
{
	double calls = (double)row->calls, mean = tally->sum / calls;
	double deviation =
		calls < 2 ? 0 : sqrt(MAX(tally->squares / calls - mean * mean, 0) / (calls - 1));

	if (differs(row->total, tally->sum, calls) || differs(row->least, tally->shortest, 1) ||
	    differs(row->most, tally->longest, 1))
		tracing__wrong(tracing, wrong_total("times", row),
			       "its lines have %.3f ms in all, from %.3f to %.3f", tally->sum,
			       tally->shortest, tally->longest);
	/* The percentage has two decimals. */
	if (differs(row->deviation / 100 * mean, deviation, 2 + mean / 10))
		tracing__wrong(tracing, wrong_total("deviation", row),
			       "by its lines, the mean deviates by %.3f ms", deviation);
}

static void check_row(struct tracing *tracing, const struct summary_row *row, u32 tid,
		      const struct made_call *last)
{
	struct tally tally = {};

	count(tracing, tid, row->name, &tally);
	if (row->comm && last->kind != CALL_EXEC && !streq(row->comm, last->comm)) {
		struct wrong wrong = { "comm", .argument = last->comm, .shown = row->comm,
				       .kind = KIND_WRONG_TOTAL };

		tracing__wrong(tracing, wrong, "the summary calls %s (%u) %s", last->comm, tid,
			       row->comm);
	}
	if (last->kind == CALL_EXEC)
		return;
	if (row->calls > tally.most_calls ||
	    (row->calls >= tally.least_calls && tally.least_calls == tally.most_calls &&
	     row->errors != tally.errors))
		tracing__wrong(tracing, wrong_total("calls", row),
			       "%s made %lu such calls, and %lu failed", last->comm,
			       tally.most_calls, tally.errors);
	if (row->calls != tally.least_calls || row->calls != tally.most_calls)
		return;
	check_errnos(tracing, row, &tally);
	if (row->total < tally.least_total - ROUNDING_MS || row->total > tally.most_total ||
	    row->least > row->mean || row->mean > row->most ||
	    differs(row->mean * (double)row->calls, row->total, (double)row->calls))
		tracing__wrong(tracing, wrong_total("times", row),
			       "they took %.3f to %.3f ms, and the mean must follow",
			       tally.least_total, tally.most_total);
	if (tally.timed == row->calls)
		check_against_lines(tracing, row, &tally);
}

static u32 task_of(const struct tracing *tracing, const struct summary_row *row)
{
	return tracing->request.shows_total && !row->tid ? tracing->made.actor : row->tid;
}

static void check_absent(struct tracing *tracing, const struct made_call *call)
{
	struct wrong wrong = { "calls-lost", .argument = call->comm, .kind = KIND_WRONG_TOTAL };
	struct tally tally = {};
	u64 shown = 0;

	count(tracing, call->tid, call->name, &tally);
	vec_for_each(row, &tracing->shown.rows)
		shown += task_of(tracing, row) == call->tid && streq(row->name, call->name) ?
				 row->calls :
				 0;
	if (shown < tally.least_calls ||
	    (shown > tally.most_calls &&
	     made__last(&tracing->made, call->tid)->kind != CALL_EXEC)) {
		wrong.what = shown < tally.least_calls ? wrong.what : "calls";
		tracing__wrong(tracing, wrong, "%s made %lu calls of %s, and the summary has %lu",
			       call->comm, tally.least_calls, call->name, shown);
	}
}

void summary__check(struct tracing *tracing)
{
	const struct request *request = &tracing->request;

	vec_for_each(row, &tracing->shown.rows) {
		u32 tid = task_of(tracing, row);
		const struct made_call *last = made__last(&tracing->made, tid);

		if (!request->shows_summary || request->shows_total != !row->tid ||
		    (!last && tid != tracing->made.first_pid))
			tracing__wrong(tracing, wrong_total("stranger", row),
				       "this summary was not asked for");
		else if (last && !streq(row->name, PARKING_CALL))
			check_row(tracing, row, tid, last);
		if (row > tracing->shown.rows.at && row[-1].tid == row->tid &&
		    row[-1].total < row->total)
			tracing__wrong(tracing, wrong_total("order", row),
				       "the rows are not in the order of their totals");
	}
	if (request->most_rows && tracing->shown.rows.len != request->most_rows)
		tracing__wrong(tracing, (struct wrong){ "max-summary", .kind = KIND_WRONG_TOTAL },
			       "the summary has %zu rows, and not %lu", tracing->shown.rows.len,
			       request->most_rows);
	vec_for_each(call, &tracing->made.calls) {
		if (request->shows_summary && !request->most_rows)
			check_absent(tracing, call);
	}
}
