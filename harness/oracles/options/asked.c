// SPDX-License-Identifier: GPL-2.0-only
/* What a command line of perf record promises of the events that it opens. */
#include "formats/perfdata/attr.h"
#include "run/machine/events.h"
#include "tools/perf/common.h"
#include "tools/perf/event_list.h"
#include "tools/perf/registers.h"

#define ALL_BITS UINT64_MAX

struct asking {
	struct run *run;
	const struct perf_options *options;
	struct strv *unchecked;
	const struct named_event *event;
	const char *name; /* of that event in a recording */
	bool is_read;	  /* by the leader of its group, and takes no samples itself */
};

enum whom {
	EVERY_EVENT,
	SOME_EVENT, /* one event tracks tasks and maps for all */
};

#define SAMPLES(bits) EVERY_EVENT, "sample_type", bits, bits
#define FLAG(whom, field, value) whom, field, 1, value

/* Options whose promise depends on nothing else. */
static const struct effect {
	const char *option;
	enum whom whom;
	const char *field;
	u64 mask, value;
} effects[] = {
	{ "all-cgroups", FLAG(SOME_EVENT, "cgroup", 1) },
	{ "all-cgroups", SAMPLES(PERF_SAMPLE_CGROUP) },
	{ "all-kernel", FLAG(EVERY_EVENT, "exclude_user", 1) },
	{ "all-user", FLAG(EVERY_EVENT, "exclude_kernel", 1) },
	{ "all-user", FLAG(EVERY_EVENT, "exclude_user", 0) },
	{ "buildid-mmap", FLAG(SOME_EVENT, "build_id", 1) },
	{ "code-page-size", SAMPLES(PERF_SAMPLE_CODE_PAGE_SIZE) },
	{ "data", SAMPLES(PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC) },
	{ "data-mmap", FLAG(SOME_EVENT, "mmap_data", 1) },
	{ "data-page-size", SAMPLES(PERF_SAMPLE_DATA_PAGE_SIZE) },
	{ "intr-regs", SAMPLES(PERF_SAMPLE_REGS_INTR) },
	{ "latency", FLAG(SOME_EVENT, "context_switch", 1) },
	{ "namespaces", FLAG(SOME_EVENT, "namespaces", 1) },
	{ "no-buffering", FLAG(EVERY_EVENT, "watermark", 0) },
	{ "no-buffering", EVERY_EVENT, "wakeup_events", ALL_BITS, 1 },
	{ "phys-data", SAMPLES(PERF_SAMPLE_PHYS_ADDR) },
	{ "raw-samples", SAMPLES(PERF_SAMPLE_RAW) },
	{ "sample-cpu", SAMPLES(PERF_SAMPLE_CPU) },
	{ "sample-identifier", SAMPLES(PERF_SAMPLE_IDENTIFIER) },
	{ "sample-mem-info", SAMPLES(PERF_SAMPLE_DATA_SRC) },
	{ "stat", FLAG(EVERY_EVENT, "inherit_stat", 1) },
	{ "switch-events", FLAG(SOME_EVENT, "context_switch", 1) },
	{ "timestamp", SAMPLES(PERF_SAMPLE_TIME) },
	{ "transaction", SAMPLES(PERF_SAMPLE_TRANSACTION) },
	{ "user-regs", SAMPLES(PERF_SAMPLE_REGS_USER) },
};

/* Those that the rest of this file, or a checker of what the recorder does, holds it to. */
static const char otherwise_checked[] =
	"all-cpus call-graph cgroup clockid compression-level control count cpu delay event filter freq "
	"kernel-callchains max-size mmap-pages no-inherit no-period output overwrite per-thread period pid "
	"proc-map-timeout switch-output tail-synthesize threads tid uid user-callchains";

static void ask(const struct asking *asking, const char *option, const char *field, u64 mask,
		u64 value)
{
	run__observe(asking->run, asked, option, asking->name, field, mask, value);
}

static const char *given(const struct asking *asking, const char *option)
{
	return perf_options__named(asking->options, option);
}

static const char *term(const struct asking *asking, const char *name)
{
	return named_event__term(asking->event, name);
}

static bool modifies(const struct asking *asking, const char *letters)
{
	return strpbrk(asking->event->modifiers, letters);
}

static void ask_effects(const struct asking *asking, enum whom whom)
{
	for (size_t i = 0; i < ARRAY_SIZE(effects); i++) {
		const struct effect *effect = &effects[i];

		if (effect->whom == whom && given(asking, effect->option))
			ask(asking, text__keepf("--%s", effect->option), effect->field,
			    effect->mask, effect->value);
	}
}

static void ask_frequency(const struct asking *asking, const char *option, const char *text)
{
	u64 frequency;

	/* perf lowers one that is above the kernel's limit, and the kernel may lower that at any
	 * time. */
	if (!text__to_u64(text, &frequency) || frequency > machine__sample_rate()) {
		if (!strv__has(asking->unchecked, option))
			strv__add(asking->unchecked, option);
		return;
	}
	ask(asking, option, "freq", 1, 1);
	ask(asking, option, "sample_freq", ALL_BITS, frequency);
}

static void ask_period(const struct asking *asking, const char *option, const char *text)
{
	u64 period;

	if (!text__to_u64(text, &period))
		return;
	ask(asking, option, "freq", 1, 0);
	ask(asking, option, "sample_period", ALL_BITS, period);
}

/* An event's own terms come before the options. */
static void ask_rate(const struct asking *asking)
{
	const char *period = term(asking, "period"), *frequency = term(asking, "freq");

	if (period && !frequency)
		ask_period(asking, "period=", period);
	if (frequency && !period)
		ask_frequency(asking, "freq=", frequency);
	if (period || frequency || given(asking, "no-samples"))
		return;
	if (given(asking, "period"))
		ask(asking, "--period", "sample_type", PERF_SAMPLE_PERIOD, PERF_SAMPLE_PERIOD);
	if (asking->is_read)
		ask(asking, ":S", "sample_period", ALL_BITS, 0);
	if (asking->event->is_member && modifies(asking, "S"))
		return;
	if (given(asking, "count"))
		ask_period(asking, "-c", given(asking, "count"));
	else if (given(asking, "freq"))
		ask_frequency(asking, "-F", given(asking, "freq"));
}

static void ask_deferral(const struct asking *asking, const char *option)
{
	if (!given(asking, "kernel-callchains") && event__takes_flag("defer_callchain"))
		ask(asking, option, "defer_callchain", 1, 1);
}

static void ask_dwarf(const struct asking *asking, const char *option, const char *size)
{
	const u64 fields = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	u64 bytes,
		registers = perf_registers__mask(given(asking, "user-regs") ? "ip,sp" : "ip,sp,bp");

	ask(asking, option, "sample_type", fields, fields);
	ask(asking, option, "sample_regs_user", registers, registers);
	if (size && text__to_u64(size, &bytes))
		ask(asking, option, "sample_stack_user", ALL_BITS, roundup(bytes, sizeof(u64)));
}

static void ask_call_graph(const struct asking *asking)
{
	const char *own = term(asking, "call-graph"), *depth = term(asking, "max-stack");
	const char *graph = own ? own : depth ? "fp" : perf_options__call_graph(asking->options);
	const char *option = own ? "call-graph=" : depth ? "max-stack=" : "--call-graph";
	char *copy __free = NULL, *argument;
	u64 frames;

	if (!graph || (term(asking, "stack-size") && !own))
		return;
	/* Members have the sample fields of a leader that reads them. */
	if (streq(graph, "no") && !(asking->event->is_member && modifies(asking, "S")))
		ask(asking, option, "sample_type", PERF_SAMPLE_CALLCHAIN, 0);
	if (streq(graph, "no"))
		return;
	ask(asking, option, "sample_type", PERF_SAMPLE_CALLCHAIN, PERF_SAMPLE_CALLCHAIN);
	argument = copy = xstrdup(graph);
	if (streq(strsep(&argument, ","), "dwarf"))
		ask_dwarf(asking, option,
			  term(asking, "stack-size") ? term(asking, "stack-size") : argument);
	else if (!depth)
		depth = argument;
	if (depth && text__to_u64(depth, &frames))
		ask(asking, option, "sample_max_stack", ALL_BITS, frames);
	if (strstr(graph, "defer"))
		ask_deferral(asking, option);
	if (given(asking, "user-callchains"))
		ask(asking, "--user-callchains", "exclude_callchain_kernel", 1, 1);
	if (given(asking, "kernel-callchains"))
		ask(asking, "--kernel-callchains", "exclude_callchain_user", 1, 1);
}

static void ask_registers(const struct asking *asking, const char *option, const char *field)
{
	u64 mask = given(asking, option) ? perf_registers__mask(given(asking, option)) : 0;

	if (mask)
		ask(asking, text__keepf("--%s", option), field, mask, mask);
}

static void ask_modifiers(const struct asking *asking)
{
	const char *option = text__keepf(":%s", asking->event->modifiers);

	if (modifies(asking, "ukh") && !given(asking, "all-user") && !given(asking, "all-kernel")) {
		ask(asking, option, "exclude_user", 1, !modifies(asking, "u"));
		/* Without privilege, perf gives up the kernel where user space is left. */
		if (!modifies(asking, "u") || !modifies(asking, "k"))
			ask(asking, option, "exclude_kernel", 1, !modifies(asking, "k"));
	}
	if (modifies(asking, "I"))
		ask(asking, option, "exclude_idle", 1, 1);
	if (modifies(asking, "G") != modifies(asking, "H"))
		ask(asking, option, modifies(asking, "G") ? "exclude_host" : "exclude_guest", 1, 1);
	if (modifies(asking, "S"))
		ask(asking, option, "sample_type", PERF_SAMPLE_READ, PERF_SAMPLE_READ);
	if (modifies(asking, "D") && !asking->event->is_member)
		ask(asking, option, "pinned", 1, 1);
	if (modifies(asking, "e") && !asking->event->is_member)
		ask(asking, option, "exclusive", 1, 1);
}

static void ask_lifetime(const struct asking *asking)
{
	const char *delay = given(asking, "delay");

	if (streq(term(asking, "no-inherit"), ""))
		ask(asking, "no-inherit", "inherit", 1, 0);
	else if (given(asking, "no-inherit") && !term(asking, "inherit") &&
		 !term(asking, "no-inherit"))
		ask(asking, "--no-inherit", "inherit", 1, 0);
	if (delay && !streq(delay, "0") && !asking->event->is_member) {
		ask(asking, "--delay", "disabled", 1, 1);
		ask(asking, "--delay", "enable_on_exec", 1, 0);
	}
}

static void ask_of_event(const struct asking *asking)
{
	int clock = given(asking, "clockid") ? perf__clock_named(given(asking, "clockid")) : -1;

	ask(asking, "-e", NULL, 0, 0);
	/* perf sets a dummy up as it sees fit. */
	if (streq(asking->name, "dummy"))
		return;
	ask_effects(asking, EVERY_EVENT);
	ask_rate(asking);
	ask_call_graph(asking);
	ask_registers(asking, "user-regs", "sample_regs_user");
	ask_registers(asking, "intr-regs", "sample_regs_intr");
	ask_modifiers(asking);
	ask_lifetime(asking);
	if (clock >= 0)
		ask(asking, "-k", "clockid", ALL_BITS, (u64)clock);
}

/* What we add to the command line ourselves is not listed. */
static void list_unchecked(const struct run *run, const struct perf_options *all,
			   struct strv *unchecked)
{
	const struct scenario *scenario = &run->plan->scenario;
	struct perf_options own __perf_options = {};
	char *checked __free = xstrdup(otherwise_checked);

	for (size_t i = 0; i < ARRAY_SIZE(effects); i++)
		text__append(&checked, " %s", effects[i].option);
	perf_record__name_effects(run, &checked);
	perf_options__parse_record(&own, scenario->options);
	strv__split(unchecked, perf_options__others(scenario->command ? all : &own, checked));
}

/* A recent perf breaks up a group of tracepoints and other events, and says so. */
static bool stays_in_group(const event_list *events, const struct named_event *member)
{
	const struct named_event *each = member;

	while (each->is_member && each > events->at)
		each--;
	do {
		if (named_event__is_tracepoint(each) != named_event__is_tracepoint(member))
			return false;
	} while (++each < events->at + events->len && each->is_member);
	return member->is_member;
}

void perf_record__observe_asked(struct run *run)
{
	struct perf_options options __perf_options = {};
	struct strv unchecked __strv = {};
	struct asking asking = { run, &options, &unchecked };
	char *listed __free = NULL;
	event_list events = {};
	bool groups = false;

	perf_options__parse(&options, &run->spawn.argv, run->plan->perf);
	/* A command that wraps perf record has options of its own, and adds others. */
	if (!streq(options.tool, "record") || options.adds_events)
		return;
	list_unchecked(run, &options, &unchecked);
	ask_effects(&asking, SOME_EVENT);
	vec_for_each(option, &options.given) {
		if (option->spec->id == OPT_EVENT)
			event_list__parse(&events, option->value);
	}
	vec_for_each(event, &events) {
		asking.event = event;
		asking.is_read = modifies(&asking, "S") && stays_in_group(&events, event);
		asking.name = named_event__is_tracepoint(event) ?
				      event->name :
				      software_event__named(event->name);
		/* perf may take a weak group apart. */
		groups |= asking.name && stays_in_group(&events, event) && !modifies(&asking, "W");
		/* perf opens another in place of a hardware event that the machine lacks. */
		if (asking.name)
			ask_of_event(&asking);
		else
			strv__add(&unchecked, event->name);
	}
	free(events.at);
	listed = strv__join(&unchecked, " ");
	run__observe(run, promises, .groups = groups, .unchecked = unchecked.len ? listed : NULL);
}
