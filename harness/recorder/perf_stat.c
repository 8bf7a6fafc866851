// SPDX-License-Identifier: GPL-2.0-only
/* perf stat. It has no ring and so no excuse: its count must be the ledger's. */
#include <ctype.h>
#include <signal.h>

#include "recorder/recorder.h"
#include "recorder/text_output.h"
#include "stage/bearer.h"

static char *command(const struct scenario *scenario, const struct perf_tool *perf)
{
	return recorder__command(scenario, "{perf} stat", "-o {output} {events} {target}");
}

static const char *plan_stat(struct plan *plan)
{
	plan->habits.no_ring = true;
	/* It answers "stop", and goes on. */
	plan->habits.stop_signal = SIGINT;
	if (plan->habits.launches)
		return "perf stat is judged attached, not with a workload that it launches";
	return plan__mentions(plan, "{output}") ? NULL : "perf stat must be given -o {output}";
}

static void events(const struct stage *stage, const struct plan *plan, struct strv *words)
{
	const struct bearer *bearer = bearer__of(stage->ledger->carrier);

	strv__add(words, "-x;");
	recorder__select(stage, plan, bearer->tracepoint ? bearer->event : "page-faults:u", words);
}

/* "[interval;][thread or CPU;]2006;;raw_syscalls:sys_enter;..." */
static void take_line(struct text_output *output, const char *line)
{
	const char *end = strstr(line, output->context), *count = end;

	if (!end)
		return;
	while (count > line && count[-1] != ';')
		count--;
	if (isdigit((u8)*count))
		text_output__count(output, RECORD_COUNT, strtoul(count, NULL, 10));
	else if (!starts_with(count, "<not "))
		text_output__refuse(output, line, "no count");
}

static void collect(struct stage *stage, const struct plan *plan, struct judge *judge)
{
	const struct source source = { .name = "perf stat's output",
				       .totals_only = true,
				       .lost_totals = true };
	char *label __free = xasprintf(";;%s", bearer__of(stage->ledger->carrier)->event);

	text_output__read(stage->output, &source, judge, take_line, label);
}

static const struct recorder perf_stat = {
	.name = "stat",
	.is_perf = true,
	.select = "-e {event} {filter}",
	.command = command,
	.plan = plan_stat,
	.events = events,
	.collect = collect,
};
REGISTER(recorder, perf_stat);
