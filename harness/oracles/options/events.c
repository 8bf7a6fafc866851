// SPDX-License-Identifier: GPL-2.0-only
/* The events that a recording describes, against what the command line asks of them. */
#include <time.h>

#include "formats/perfdata/attr.h"
#include "oracles/options/options.h"
#include "tools/perf/event_list.h"
#include "tools/perf/registers.h"

#define ALL_BITS UINT64_MAX

FACT(DUMPS_STACK, "dumps-stack", FLAG, "the event that breaks a promise has a dump of the stack");

struct asking {
	struct inquiry *inquiry;
	const struct perfdata *reader;
	const struct named_event *event;
	const char *name; /* of that event in a recording; NULL if any may keep its promises */
	bool is_read;	  /* by the leader of its group, and takes no samples itself */
};

/* An event may be named twice, with other terms, so any one of that name may keep the promise. */
static const char *find_breach(const char *name, const struct attr_promise *asked,
			       const struct perfdata *reader, bool *dumps_stack)
{
	const struct perfdata_event *event;
	bool found = false;
	u64 value = 0;

	for (unsigned int i = 0; (event = perfdata__event(reader, i)); i++) {
		/* A recording without tracing data cannot name its tracepoints. */
		if (event->attr.type == PERF_TYPE_TRACEPOINT && !event->name && name &&
		    strchr(name, ':'))
			return NULL;
		if (name && !streq(perfdata_event__name(event), name))
			continue;
		if (!asked->field || !attr__get(&event->attr, asked->field, &value) ||
		    (value & asked->mask) == asked->value)
			return NULL;
		found = true;
		*dumps_stack |= !!(event->attr.sample_type & PERF_SAMPLE_STACK_USER);
	}
	if (!asked->field)
		return text__keepf("the recording has no event %s", name);
	if (!name)
		return text__keepf("no event has %s %s", asked->field,
				   asked->mask == 1 && asked->value ? "set" : "as asked");
	if (!found)
		return NULL;
	if (asked->mask == 1 || asked->mask == UINT64_MAX)
		return text__keepf("%s has %s %lu, and not %lu", name, asked->field, value,
				   asked->value);
	return text__keepf("%s has %s %#lx, which %s %#lx", name, asked->field, value,
			   asked->value ? "lacks" : "includes",
			   (value ^ asked->value) & asked->mask);
}

/* -1 for a name that we do not know. */
static int clock_named(const char *name)
{
	static const char *const clocks[] = {
		[CLOCK_REALTIME] = "realtime",
		[CLOCK_MONOTONIC] = "monotonic",
		[CLOCK_MONOTONIC_RAW] = "monotonic_raw",
		[CLOCK_BOOTTIME] = "boottime",
		[CLOCK_TAI] = "tai",
	};

	if (!strncasecmp(name, "CLOCK_", strlen("CLOCK_")))
		name += strlen("CLOCK_");
	for (int id = 0; id < (int)ARRAY_SIZE(clocks); id++) {
		if (clocks[id] && !strcasecmp(name, clocks[id]))
			return id;
	}
	return -1;
}

static void ask(const struct asking *asking, const char *option, const char *field, u64 mask,
		u64 value)
{
	bool dumps_stack = false;
	const char *breach = find_breach(asking->name, &(struct attr_promise){ field, mask, value },
					 asking->reader, &dumps_stack);
	struct finding *finding = breach ? inquiry__ignored(asking->inquiry, option, breach) : NULL;

	if (finding)
		facts__flag(&finding->facts, FACT_DUMPS_STACK, dumps_stack);
}

static const char *given(const struct asking *asking, const char *option)
{
	return inquiry__given(asking->inquiry, option);
}

static const char *term(const struct asking *asking, const char *name)
{
	return named_event__term(asking->event, name);
}

static bool modifies(const struct asking *asking, const char *letters)
{
	return strpbrk(asking->event->modifiers, letters);
}

static void ask_rows(const struct asking *asking, bool of_one_event)
{
	for (const struct promise *row = asking->inquiry->promises; row->option; row++) {
		if (row->attr.field && row->attr.of_one_event == of_one_event &&
		    given(asking, row->option))
			ask(asking, text__keepf("--%s", row->option), row->attr.field,
			    row->attr.mask, row->attr.value);
	}
}

static void ask_frequency(const struct asking *asking, const char *option, const char *text)
{
	u64 frequency;

	/* perf lowers one that is above the kernel's limit, and the kernel may lower that at any
	 * time. */
	if (!text__to_u64(text, &frequency) ||
	    frequency > asking->inquiry->evidence->kernel.sample_rate) {
		strv__add_once(&asking->inquiry->unchecked, option);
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
	if (!given(asking, "kernel-callchains") && asking->inquiry->abilities->defers_callchains)
		ask(asking, option, "defer_callchain", 1, 1);
}

static void ask_dwarf(const struct asking *asking, const char *option, const char *size)
{
	const u64 fields = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	u64 bytes,
		registers = perf_registers__mask(asking->inquiry->evidence->host.machine,
						 given(asking, "user-regs") ? "ip,sp" : "ip,sp,bp");

	ask(asking, option, "sample_type", fields, fields);
	ask(asking, option, "sample_regs_user", registers, registers);
	if (size && text__to_u64(size, &bytes))
		ask(asking, option, "sample_stack_user", ALL_BITS, roundup(bytes, sizeof(u64)));
}

static void ask_call_graph(const struct asking *asking)
{
	const char *own = term(asking, "call-graph"), *depth = term(asking, "max-stack");
	const char *graph = own	  ? own :
			    depth ? "fp" :
				    perf_options__call_graph(&asking->inquiry->options);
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
		ask_dwarf(asking, option, term(asking, "stack-size") ?: argument);
	else if (!depth)
		depth = argument;
	/* A user's settings can make dwarf of -g. */
	if (graph == perf_options__call_graph(&asking->inquiry->options) &&
	    !starts_with(graph, "dwarf") && !given(asking, "kernel-callchains") &&
	    (*graph || asking->inquiry->tool != WATCHED))
		ask(asking, option, "exclude_callchain_user", 1, 0);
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
	u64 mask = given(asking, option) ?
			   perf_registers__mask(asking->inquiry->evidence->host.machine,
						given(asking, option)) :
			   0;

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
	int clock = given(asking, "clockid") ? clock_named(given(asking, "clockid")) : -1;

	if (asking->name)
		ask(asking, "-e", NULL, 0, 0);
	/* perf sets a dummy up as it sees fit. */
	if (streq(asking->name, "dummy"))
		return;
	ask_rows(asking, false);
	ask_rate(asking);
	ask_call_graph(asking);
	ask_registers(asking, "user-regs", "sample_regs_user");
	ask_registers(asking, "intr-regs", "sample_regs_intr");
	ask_modifiers(asking);
	ask_lifetime(asking);
	if (clock >= 0)
		ask(asking, "-k", "clockid", ALL_BITS, (u64)clock);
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

void events__check(struct inquiry *inquiry, const struct decoding *file)
{
	/* A command that wraps perf record has options of its own, and adds others. */
	bool wraps = !streq(inquiry->options.tool, "record") || inquiry->options.adds_events;
	struct asking asking = { inquiry, file->reader };
	event_list events = {};

	if (!perfdata__event(file->reader, 0))
		return;
	vec_for_each(option, &inquiry->options.given) {
		if (option->spec->id == OPT_EVENT)
			event_list__parse(&events, option->value);
	}
	if (!events.len && !wraps)
		*vec_push(&events) = (struct named_event){ "", "", "" };
	if (!wraps)
		ask_rows(&asking, true);
	vec_for_each(event, &events) {
		asking.event = event;
		asking.is_read = modifies(&asking, "S") && stays_in_group(&events, event);
		/* perf opens another in place of a hardware event that the machine lacks. */
		asking.name = named_event__is_tracepoint(event) ?
				      event->name :
				      software_event__named(event->name);
		/* perf may take a weak group apart. */
		inquiry->has_group |= !wraps && asking.name && stays_in_group(&events, event) &&
				      !modifies(&asking, "W");
		if (!asking.name && event->name && *event->name)
			strv__add_once(&inquiry->unchecked, event->name);
		else if (!wraps)
			ask_of_event(&asking);
		else if (!streq(asking.name, "dummy"))
			ask_call_graph(&asking);
	}
	free(events.at);
	if (file->summary->attr.sample_type & PERF_SAMPLE_READ &&
	    file->summary->attr.read_format & PERF_FORMAT_GROUP &&
	    file->summary->with_group < file->summary->stamped_samples)
		inquiry__ignored(inquiry, "a group with :S",
				 "samples lack the counts of its members");
}

/* Of the stamped event, in any format. */
bool events__check_clock(const struct inquiry *inquiry)
{
	const char *name = inquiry__given(inquiry, "clockid");

	for (size_t i = 0; name && inquiry->judge->summaries && i < inquiry->evidence->source.len;
	     i++) {
		const struct summary *held = &inquiry->judge->summaries[i];

		if (held->unreadable || !held->stamped_samples ||
		    inquiry->evidence->source.at[i].is_copy)
			continue;
		if (!held->attr.use_clockid)
			inquiry__ignored(inquiry, "-k", "the events use the default clock");
		else if (clock_named(name) >= 0 && held->attr.clockid != clock_named(name))
			inquiry__ignored(inquiry, "-k", "the events use another clock");
	}
	return true;
}
