// SPDX-License-Identifier: GPL-2.0-only
/* perf trace, sorted or not. It prints each event, so stamps are reconciled one by one. */
#include <ctype.h>

#include "recorder/recorder.h"
#include "recorder/text_output.h"
#include "stage/bearer.h"

#define MESSAGES_KEPT 100

static char *command(const struct scenario *scenario, const struct perf_tool *perf)
{
	return recorder__command(scenario, "{perf} trace", "-o {output} {events} {target}");
}

static const char *plan_trace(struct plan *plan)
{
	/* It then has a ring for each thread, and the kernel lets no such ring be inherited. */
	if (streq(plan->scenario->workload, "churn") && !plan->habits.launches &&
	    !plan->habits.system_wide)
		return "perf trace -p follows no task that is born later; let it launch this workload";
	return plan__mentions(plan, "{output}") ? NULL : "perf trace must be given -o {output}";
}

static void events(const struct stage *stage, const struct plan *plan, struct strv *words)
{
	strv__add(words, "--libtraceevent_print");
	recorder__select(stage, plan, bearer__of(CARRIER_SYSCALL)->event, words);
}

/* "   0.039 storm/123 raw_syscalls:sys_enter(NR 110 (1, 2, 3, 4, 5, 6))" or "LOST 9 events!" */
static void take_line(struct text_output *output, const char *line)
{
	static const char label[] = " raw_syscalls:sys_enter(";
	const char *event = strstr(line, label), *lost = strstr(line, "LOST "), *tid = event;

	if (lost)
		text_output__count(output, RECORD_LOST, strtoul(lost + strlen("LOST "), NULL, 10));
	if (!event)
		return;
	while (tid > line && isdigit((u8)tid[-1]))
		tid--;
	/* With -p, each thread has one ring, wherever it runs. */
	text_output__system_call(output, event + strlen(label),
				 tid > line && tid[-1] == '/' ? (u32)strtoul(tid, NULL, 10) : 0,
				 *(bool *)output->context ? 0 : -1);
}

static void collect(struct stage *stage, const struct plan *plan, struct judge *judge)
{
	const struct source source = { .name = "perf trace's output",
				       .other_events = plan->habits.unfiltered };
	bool ring_per_thread =
		!plan->habits.system_wide && !plan->habits.launches && !stage->ledger->short_lived;

	text_output__read(stage->output, &source, judge, take_line, &ring_per_thread);
}

/* It prints its errors among its events. */
static void add_to_log(struct stage *stage)
{
	FILE *in = fopen(stage->output, "re");
	char line[TEXT_MAX_LINE];

	for (int kept = 0; in && kept < MESSAGES_KEPT && fgets(line, sizeof(line), in);) {
		if (!strstr(line, "raw_syscalls:sys_enter(") &&
		    !strstr(line, "raw_syscalls:sys_exit(") && !starts_with(line, "LOST ")) {
			text__append(&stage->history.ending.log, "%s", line);
			kept++;
		}
	}
	if (in)
		fclose(in);
}

static const struct recorder perf_trace = {
	.name = "trace",
	.is_perf = true,
	.carriers = 1 << CARRIER_SYSCALL,
	.select = "-e {event} {filter}",
	.command = command,
	.plan = plan_trace,
	.events = events,
	.add_to_log = add_to_log,
	.collect = collect,
};
REGISTER(recorder, perf_trace);
