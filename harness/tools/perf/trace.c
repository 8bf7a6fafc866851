// SPDX-License-Identifier: GPL-2.0-only
/* perf trace, sorted or not. It prints each event, so stamps are reconciled one by one. */
#include <ctype.h>

#include "tools/decode/text.h"
#include "tools/perf/common.h"

#define FORMAT "perf trace"

static char *command(const struct plan *plan)
{
	return perf__command(&plan->scenario, "{perf} trace", "-o {output} {events} {target}");
}

/* It prints its errors among its events. */
static bool is_event(const char *line)
{
	return strstr(line, "raw_syscalls:sys_enter(") || strstr(line, "raw_syscalls:sys_exit(") ||
	       starts_with(line, "LOST ");
}

static int plan_trace(struct plan *plan)
{
	struct perf_options options __perf_options = {};
	int err = perf__plan(plan, &options);

	plan->dialect.is_event = is_event;
	plan->pacing.opens_with_backlog = true;
	plan->terms.rings_per_thread = !plan->scope.system_wide && !plan->terms.launches;
	plan->destination.source = (struct source){ "perf trace's output", .format = FORMAT,
						    .other_events = plan->scope.unfiltered };
	if (!perf_options__get(&options, OPT_OUTPUT))
		plan->destination.where = TO_STDERR;
	else if (!plan__mentions(plan, "{output}"))
		return fail(-EINVAL, "perf trace's -o must be {output}");
	/* The kernel lets no thread's own ring be inherited. */
	if (plan->workload->short_lived && plan->terms.rings_per_thread)
		return fail(
			-EINVAL,
			"perf trace -p follows no task that is born later; let it launch this workload");
	return err;
}

static void events(const struct run *run, struct strv *words)
{
	strv__add(words, "--libtraceevent_print");
	perf__select(run, run->plan->carrier->event, words);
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
				 output->decoding->evidence->terms.rings_per_thread ? 0 : -1);
}

static void read_events(struct decoding *decoding)
{
	text_output__read(decoding, take_line, NULL);
}

static const struct decoder printed_events = { FORMAT, read_events };
REGISTER(decoder, printed_events);

static const struct adapter perf_trace = {
	.name = "trace",
	.carriers = "syscall",
	.select = "-e {event} {filter}",
	.command = command,
	.plan = plan_trace,
	.events = events,

	.target = perf__target,
};
REGISTER(adapter, perf_trace);
