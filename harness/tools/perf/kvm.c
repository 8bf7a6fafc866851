// SPDX-License-Identifier: GPL-2.0-only
/*
 * perf kvm stat: live, and record with report. Their tables count exits by
 * reason. Each of exitflood's events is one port write, and it makes no other.
 */
#include <sys/wait.h>

#include "base/clock.h"
#include "base/file.h"
#include "run/machine/events.h"
#include "run/plan/needs.h"
#include "tools/decode/text.h"
#include "tools/perf/common.h"

#define FORMAT "perf kvm stat live"
#define GUEST_CARRIERS "port nested"

/* A paravirtual KVM runs guests, yet never fires these. So we run one, and count. */
static const char *probe_exits(const struct need *need, const struct setup *setup)
{
	int fd __close = event__count("kvm:kvm_exit", 0, -1, NULL);
	struct spawn spawn __spawn = {};
	u64 exits = 0;

	strv__add(&spawn.argv, file__self());
	strv__split(&spawn.argv, "workload exitflood --threads 1 --events 1");
	if (fd >= 0 && !child__run(&spawn, deadline__in(30), NULL) &&
	    read(fd, &exits, sizeof(exits)) > 0 && exits)
		return NULL;
	return "kvm:kvm_exit cannot be counted here, or never fires; run with --vm";
}
NEED(kvm_exits, "kvm-exits", "perf kvm stat", probe_exits);

/* Under AMD's or Intel's name. */
u64 perf_kvm__port_exits(const char *line)
{
	static const char *const reasons[] = { "io ", "IO_INSTRUCTION " };

	line += strspn(line, " ");
	for (size_t i = 0; i < ARRAY_SIZE(reasons); i++) {
		if (starts_with(line, reasons[i]))
			return strtoul(line + strlen(reasons[i]), NULL, 10);
	}
	return 0;
}

static char *live_command(const struct plan *plan)
{
	return perf__command(&plan->scenario, "{perf} kvm stat live", "{target}");
}

static int plan_live(struct plan *plan)
{
	struct perf_options options __perf_options = {};
	int err = perf__plan(plan, &options);

	strv__add(&plan->needs, "kvm-exits");
	plan->destination.where = TO_STDERR;
	plan->destination.source = (struct source){ "perf kvm stat live's tables", .format = FORMAT,
						    .totals_only = true, .other_events = true };
	plan->terms.user_selects = false;
	plan->pacing.wakes_on_timer = true;
	/* SIGINT can end it without its last table. */
	plan->control.stop_keys = "q";
	plan->terms.silent_exit_means =
		"it does so when a record that it queued from the ring can no longer be parsed";
	/*
	 * It never flushes its queue at exit. An exit counts at the next entry; that
	 * leaves the queue when a later event is read; and the limit for that can be
	 * one read stale.
	 */
	plan->pacing.extra_closing_rounds = 2;
	return plan->terms.launches ? fail(-EINVAL, "perf kvm stat live launches no workload") :
				      err;
}

static void take_line(struct text_output *output, const char *line)
{
	static const char lost[] = "Lost events: ";

	if (starts_with(line, lost))
		text_output__count(output, RECORD_LOST, strtoul(line + strlen(lost), NULL, 10));
	else
		text_output__count(output, RECORD_COUNT, perf_kvm__port_exits(line));
}

static void read_tables(struct decoding *decoding)
{
	text_output__read(decoding, take_line, NULL);
}

static const struct decoder tables = { FORMAT, read_tables };
REGISTER(decoder, tables);

static void no_events(const struct run *run, struct strv *words)
{
}

static const struct adapter kvm_live = {
	.name = "kvm-live",
	.carriers = GUEST_CARRIERS,

	.select = "",
	.command = live_command,
	.plan = plan_live,
	.events = no_events,
	.target = perf__target,
};
REGISTER(adapter, kvm_live);

static char *record_command(const struct plan *plan)
{
	return perf__command(&plan->scenario, "{perf} kvm stat record --no-bpf-event",
			     "-o {output} --control {control} {events} {target}");
}

/* It selects kvm:kvm_pio by itself. */
static void record_events(const struct run *run, struct strv *words)
{
	if (!streq(run->plan->carrier->event, "kvm:kvm_pio"))
		perf__select(run, run->plan->carrier->event, words);
}

static int plan_record(struct plan *plan)
{
	strv__add(&plan->needs, "kvm-exits");
	return perf_record__plan(plan);
}

static const struct adapter kvm_record = {
	.name = "kvm-record",
	.carriers = GUEST_CARRIERS,

	.select = "-e {event}",
	.command = record_command,
	.plan = plan_record,
	.events = record_events,
	.target = perf__target,
	.add_source = perf_record__add_source,
};
REGISTER(adapter, kvm_record);
