// SPDX-License-Identifier: GPL-2.0-only
/* perf record, and any other command that writes perf.data. */
#include "run/machine/events.h"
#include "tools/perf/common.h"
#include "tools/perf/registers.h"
#include "tools/perf/trial.h"

#define MOST_FAST_LEVEL 6
#define DEFAULT_STACK_DUMP 8192
/* A call chain of 127 frames, and as much again for all other fields and a record of loss. */
#define MOST_PLAIN_BYTES 2048
/* It copies each object that it saw into its cache, the C library and the workload among them. */
#define BUILD_ID_CACHE_BYTES (64 << 20)

static char *command(const struct plan *plan)
{
	struct perf_options options __perf_options = {};

	perf_options__parse_line(&options, "record", plan->scenario.options);
	/* No build ids and no BPF thread: they add a second to every run, and touch no ring. */
	return perf__command(&plan->scenario,
			     plan->wants_symbols ? "{perf} record -N --no-bpf-event" :
						   "{perf} record -B -N --no-bpf-event",
			     perf_options__get(&options, OPT_OUTPUT) ?
				     "--control {control} {events} {target}" :
				     "-o {output} --control {control} {events} {target}");
}

static void plan_samples(struct plan *plan, const struct perf_options *options)
{
	const char *count = perf_options__get(options, OPT_COUNT),
		   *graph = perf_options__call_graph(options);

	if (count)
		text__to_u64(count, &plan->terms.period);
	if (!graph)
		return;
	plan->draws_call_graph = true;
	if (strstr(graph, "defer") && plan->perf && !perf_tool__has(plan->perf, DEFERS_CALLCHAINS))
		plan->lack =
			"this perf cannot defer call chains, as every perf can from 6.19; --perf newest builds one";
	if (!starts_with(graph, "dwarf"))
		return;
	strv__add(&plan->needs, "dwarf");
	plan->footprint.sample_bytes =
		strchr(graph, ',') ?
			roundup(strtoul(strchr(graph, ',') + 1, NULL, 0), sizeof(u64)) :
			DEFAULT_STACK_DUMP;
	/* An event's own terms come before the options. */
	if (!plan->plain_stamps && !plan__mentions(plan, "stack-size="))
		plan->terms.stack_bytes = plan->footprint.sample_bytes;
}

/* perf refuses these options where the kernel refuses the flag. */
static void plan_kernel(struct plan *plan, const struct perf_options *options)
{
	static const char *const flags[][2] = { { "all-cgroups", "cgroup" },
						{ "buildid-mmap", "build_id" },
						{ "namespaces", "namespaces" } };

	/* It records the kernel's changes to its own code, on every CPU. */
	plan->scope.intrusive |= perf_options__named(options, "kcore") != NULL;
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++) {
		if (!plan->lack && perf_options__named(options, flags[i][0]) &&
		    !event__takes_flag(flags[i][1]))
			plan->lack =
				text__keepf("this kernel refuses --%s to this user; run with --vm",
					    flags[i][0]);
	}
}

static void plan_rings(struct plan *plan, const struct perf_options *options)
{
	const char *pages = perf_options__get(options, OPT_MMAP_PAGES),
		   *flush = perf_options__get(options, OPT_MMAP_FLUSH),
		   *level = perf_options__get(options, OPT_COMPRESSION_LEVEL);
	char *ring __free =
		xasprintf("%.*s", pages ? (int)strcspn(pages, ",") : 0, pages ? pages : "");
	struct terms *terms = &plan->terms;

	terms->ring_bytes = scenario__ring_bytes(ring);
	terms->rings_per_thread = perf_options__get(options, OPT_PER_THREAD);
	terms->overwrite = perf_options__get(options, OPT_OVERWRITE);
	terms->holds_back = flush;
	terms->flush_bytes = text__to_bytes(flush);
	if (flush && !terms->flush_bytes)
		text__to_u64(flush, &terms->flush_bytes);
	plan->scope.no_inherit |= terms->rings_per_thread;
	/* Only a recent perf on a recent kernel inherits an event whose samples hold counts. */
	terms->inherits_if_able = !plan->scope.no_inherit && !plan->scope.system_wide &&
				  strstr(plan__selection(plan), "}:S");
	plan->scope.no_inherit |= terms->inherits_if_able;
	/* A user's command may be wrapped in anything, and zstd's higher levels are slow. */
	plan->pacing.only_copies =
		!plan->scenario.command && (!level || strtoul(level, NULL, 10) <= MOST_FAST_LEVEL);
	plan->pacing.parallel = perf_options__get(options, OPT_THREADS);
	plan->pacing.totals_at_exit = true;
	if (plan->pacing.parallel)
		strv__add(&plan->needs, "every-cpu");
}

static void plan_files(struct plan *plan, const struct perf_options *options)
{
	const char *trigger = perf_options__get(options, OPT_SWITCH_OUTPUT),
		   *limit = perf_options__get(options, OPT_MAX_SIZE);
	const char *level = perf_options__get(options, OPT_COMPRESSION_LEVEL);
	const char *most_files = perf_options__named(options, "switch-max-files");
	struct destination *destination = &plan->destination;

	if (streq(perf_options__get(options, OPT_OUTPUT), "-") && !plan__mentions(plan, "{output}"))
		destination->where = TO_PIPE;
	destination->closing_bytes = perf_data__closing_bytes;
	destination->series = trigger;
	destination->switches_on_signal = streq(trigger, "") || streq(trigger, "signal");
	if (destination->switches_on_signal && most_files)
		destination->most_files = strtoul(most_files, NULL, 10);
	plan->terms.unpaced = trigger && !destination->switches_on_signal;
	plan->terms.may_quit |= limit != NULL;
	plan->terms.file_bytes = level && !streq(level, "0") ? 0 : text__to_bytes(trigger);
	plan->terms.limit_bytes = text__to_bytes(limit);
	if (level)
		strv__add(&plan->needs, "zstd");
	if (perf_options__get(options, OPT_AIO))
		strv__add(&plan->needs, "aio");
	if (!perf_options__get(options, OPT_NO_BUILDID_CACHE) || plan->scenario.inject)
		plan->footprint.other_bytes = BUILD_ID_CACHE_BYTES;
}

static void plan_source(struct plan *plan, const struct perf_options *options)
{
	const char *synth = perf_options__get(options, OPT_SYNTH);
	bool known = plan->subject.version && plan->perf && *plan->perf->version;
	bool totals = known && perf_tool__has(plan->perf, WRITES_LOST_TOTALS);

	plan->destination.source = (struct source){
		.format = FORMAT_PERF_DATA,
		/* perf inject may sort a backward ring by time, and leaves it marked as backward.
		 */
		.unordered = plan->scenario.inject && plan->terms.overwrite,
		/* Where it is known to be possible, leaving it out excuses nothing. */
		.lost_totals = totals && machine__counts_loss(),
		.compressed = perf_options__get(options, OPT_COMPRESSION_LEVEL),
		/* With --mmap-flush, the kernel's records of a birth may be held for a later file.
		 */
		.sideband = (!synth || streq(synth, "all")) &&
			    !(plan->terms.holds_back && plan->destination.series &&
			      plan->terms.launches),
		.sideband_at_exit =
			plan->terms.overwrite || perf_options__get(options, OPT_TAIL_SYNTHESIZE),
	};
	vec_for_each(injection, &plan->injections) {
		if ((injection->at_end || injection->fault->stops) && known && !totals &&
		    !plan->terms.overwrite)
			plan->lack =
				"loss at the very end can be counted only from perf 6.1 on; --perf 6.1 builds one";
	}
	/*
	 * Without totals, only the next sample in a ring announces its loss. A perf that is not
	 * asked to read may leave half of the ring unread, so that sample must fit in the other
	 * half.
	 */
	if (known && !plan->destination.source.lost_totals && !plan->control.channel &&
	    !plan->terms.overwrite && plan->terms.ring_bytes &&
	    plan->footprint.sample_bytes + MOST_PLAIN_BYTES > plan->terms.ring_bytes / 2)
		plan->lack =
			"without totals of lost events, samples that take half a ring can be judged only with --control {control}";
}

static bool asks_for_extended_registers(const struct plan *plan, const struct perf_options *options)
{
	const char *graph = perf_options__call_graph(options),
		   *user = perf_options__named(options, "user-regs");
	bool unwinds = (graph && starts_with(graph, "dwarf")) ||
		       plan__mentions(plan, "call-graph=dwarf") ||
		       strstr(plan__selection(plan), "call-graph=dwarf");

	return ((user ? !*user : unwinds) &&
		perf_registers__are_extended(plan->perf, "user-regs")) ||
	       (streq(perf_options__named(options, "intr-regs"), "") &&
		perf_registers__are_extended(plan->perf, "intr-regs"));
}

/* A DWARF call graph takes every register that perf offers, and our events can lack some. */
static void name_registers(struct plan *plan)
{
	struct perf_options options __perf_options = {};
	struct plan named = *plan;
	char *line __free = NULL;

	perf_options__parse_line(&options, "record", named.scenario.options);
	if (named.scenario.command || perf_options__named(&options, "user-regs") ||
	    streq(perf_options__named(&options, "intr-regs"), "") ||
	    !asks_for_extended_registers(plan, &options))
		return;
	named.scenario.options =
		text__keepf("%s --user-regs" GENERAL_REGISTERS, named.scenario.options ?: "");
	line = plan->adapter->command(&named);
	strv__free(&plan->command);
	strv__split(&plan->command, line);
}

static u64 count_ids(const struct plan *plan)
{
	u64 tasks =
		plan->terms.launches || plan->scope.system_wide ? 1 : plan->scenario.threads + 1;

	return tasks * (plan->terms.rings_per_thread ? 1 : machine__get()->online.len);
}

static int find_conflict(const struct plan *plan, const struct perf_options *options)
{
	vec_for_each(injection, &plan->injections) {
		if (injection->fault->is_in_options)
			return 0;
	}
	return perf_options__conflict(options);
}

int perf_record__plan(struct plan *plan)
{
	struct perf_options options __perf_options = {};
	const char *delay;
	int err;

	plan->terms.copies_rings = true;
	plan->control.passes_status_on = streq(plan->command.at[0], "{perf}");
	name_registers(plan);
	err = perf__plan(plan, &options);
	delay = perf_options__get(&options, OPT_DELAY);
	plan->terms.makes_up_samples = perf_options__named(&options, "off-cpu");
	plan->subject.arguments = perf_options__describe(&options);
	plan->control.starts_disabled = streq(delay, "-1");
	plan_samples(plan, &options);
	plan_kernel(plan, &options);
	plan_rings(plan, &options);
	plan_files(plan, &options);
	plan_source(plan, &options);
	plan->subject.extended_registers = asks_for_extended_registers(plan, &options);
	plan->subject.ids = count_ids(plan);
	/* A fault may change the tasks between our look at them and the recorder's. */
	plan->describes_tasks = options.tool && plan->destination.source.sideband &&
				!plan->destination.source.sideband_at_exit &&
				!plan->terms.launches && !plan->injections.len &&
				!plan->scenario.duration && !plan->scope.opens_no_thread &&
				!plan->destination.series;
	err = err ?: find_conflict(plan, &options);
	if (err)
		return err;
	if (plan->destination.where != TO_PIPE && !plan__mentions(plan, "{output}"))
		return fail(
			-EINVAL,
			"the command must write its recording to {output}, or to standard output with -o -");
	if (delay && (strchr(delay + !!*delay, '-') || !plan->control.channel))
		return fail(
			-EINVAL,
			"--delay can be judged only as a single number, with --control {control}");
	return 0;
}

static void events(const struct run *run, struct strv *words)
{
	const struct plan *plan = run->plan;
	/* A user's -c is left to stand. */
	const char *event = text__keepf("%s%s", plan->carrier->event,
					plan->terms.period ? ":u" : "/period=1/u");

	/* Tracepoints have a period of 1 as it is, and bring their own data. */
	if (carrier__is_tracepoint(plan->carrier))
		event = plan->carrier->event;
	else
		strv__split(words, "--data --sample-cpu");
	/* Recent kernels want privilege for a kernel call chain, even on an event of user space. */
	if (!carrier__is_tracepoint(plan->carrier) && plan->draws_call_graph)
		strv__add(words, "--user-callchains");
	if (plan->plain_stamps && plan->draws_call_graph)
		event = text__keepf("%s/%scall-graph=no/u", plan->carrier->event,
				    plan->terms.period ? "" : "period=1,");
	perf__select(run, event, words);
	strv__split(words, plan->more_events);
}

static const struct adapter perf_record = {
	.name = "record",
	/* The first event is charged with lost side-band, so a dummy keeps the other's count exact.
	 */
	.select = "-e dummy:u -e {event} {filter}",
	.command = command,
	.plan = perf_record__plan,
	.events = events,
	.target = perf__target,
	.list_options = option_specs__names,
	.add_source = perf_record__add_source,
};
REGISTER(adapter, perf_record);
