// SPDX-License-Identifier: GPL-2.0-only
/*
 * perf kvm stat: live, and record with report. Their tables count exits by
 * reason. Each of exitflood's events is one port write, and it makes no other.
 */
#include <sys/wait.h>

#include "recorder/perf_record.h"
#include "recorder/text_output.h"
#include "stage/bearer.h"

#define GUEST_CARRIERS (1 << CARRIER_PORT | 1 << CARRIER_NESTED)

/* The samples in a table's row for port I/O, under AMD's or Intel's name; 0 for another line. */
static u64 port_exits(const char *line)
{
	static const char *const reasons[] = { "io ", "IO_INSTRUCTION " };

	line += strspn(line, " ");
	for (size_t i = 0; i < ARRAY_SIZE(reasons); i++) {
		if (starts_with(line, reasons[i]))
			return strtoul(line + strlen(reasons[i]), NULL, 10);
	}
	return 0;
}

static char *live_command(const struct scenario *scenario, const struct perf_tool *perf)
{
	return recorder__command(scenario, "{perf} kvm stat live", "{target}");
}

static const char *plan_live(struct plan *plan)
{
	plan->habits.wakes_on_timer = true;
	/* SIGINT can end it without its last table. */
	plan->habits.stop_keys = "q";
	plan->history.ending.silent_exit_means =
		"it does so when a record that it queued from the ring can no longer be parsed";
	/*
	 * It never flushes its queue at exit. An exit counts at the next entry; that
	 * leaves the queue when a later event is read; and the limit for that can be
	 * one read stale.
	 */
	plan->habits.extra_closing_rounds = 2;
	return plan->habits.launches ? "perf kvm stat live launches no workload" : NULL;
}

static void take_line(struct text_output *output, const char *line)
{
	static const char lost[] = "Lost events: ";

	if (starts_with(line, lost))
		text_output__count(output, RECORD_LOST, strtoul(line + strlen(lost), NULL, 10));
	else
		text_output__count(output, RECORD_COUNT, port_exits(line));
}

static void collect_live(struct stage *stage, const struct plan *plan, struct judge *judge)
{
	const struct source source = { .name = "perf kvm stat live's tables",
				       .totals_only = true,
				       .other_events = true };

	text_output__read(stage->log, &source, judge, take_line, NULL);
}

static const struct recorder kvm_live = {
	.name = "kvm-live",
	.is_perf = true,
	.carriers = GUEST_CARRIERS,
	.needs_kvm_exits = true,
	.select = "",
	.command = live_command,
	.plan = plan_live,
	.collect = collect_live,
};
REGISTER(recorder, kvm_live);

static char *record_command(const struct scenario *scenario, const struct perf_tool *perf)
{
	return recorder__command(scenario, "{perf} kvm stat record --no-bpf-event",
				 "-o {output} --control {control} {events} {target}");
}

/* It selects kvm:kvm_pio by itself. */
static void record_events(const struct stage *stage, const struct plan *plan, struct strv *words)
{
	if (stage->ledger->carrier == CARRIER_NESTED)
		recorder__select(stage, plan, bearer__of(CARRIER_NESTED)->event, words);
}

static void compare_report(struct stage *stage, bool lossless)
{
	const struct ledger *ledger = stage->ledger;
	struct spawn spawn __spawn = {};
	char *said __free = NULL, *complaint __free = NULL, *rest;
	u64 shown = 0, emitted = ledger__total(ledger);
	int status;

	strv__add(&spawn.argv, stage->perf->path);
	strv__add(&spawn.argv, "kvm");
	strv__addf(&spawn.argv, "--input=%s", stage->output);
	strv__split(&spawn.argv, "stat report");
	strv__extend(&spawn.env, stage->spawn.env.at);
	status = child__run(&spawn, stage__patience(stage), &said);
	complaint = text__grep(said, "[Ff]ailed to|[Cc]an't parse");
	for (rest = said; rest;)
		shown += port_exits(strsep(&rest, "\n"));
	if (status || complaint)
		result__find(stage->result,
			     status > 0 && WIFSIGNALED(status) ? "crash" : "parse-error",
			     "perf kvm stat report failed: %s",
			     complaint ? complaint : "no reason given");
	/* Each stream's last exit has no entry after it, and so no duration. */
	else if (shown > emitted || (lossless && shown + ledger->streams < emitted))
		result__find(stage->result, shown > emitted ? "duplicate" : "silent-loss",
			     "perf kvm stat report shows %" PRIu64 " port exits of %" PRIu64, shown,
			     emitted);
}

static void collect_record(struct stage *stage, const struct plan *plan, struct judge *judge)
{
	perf_record__collect(stage, plan, judge);
	compare_report(stage, stage->scenario->fits);
}

static const struct recorder kvm_record = {
	.name = "kvm-record",
	.is_perf = true,
	.carriers = GUEST_CARRIERS,
	.needs_kvm_exits = true,
	.select = "-e {event}",
	.command = record_command,
	.plan = perf_record__plan,
	.events = record_events,
	.collect = collect_record,
};
REGISTER(recorder, kvm_record);
