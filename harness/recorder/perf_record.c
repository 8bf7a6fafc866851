// SPDX-License-Identifier: GPL-2.0-only
/* perf record, perf kvm stat record, and any other command that writes perf.data. */
#include "recorder/perf_record.h"

#include "perfdata/perfdata.h"
#include "recorder/perf_options.h"
#include "recorder/perf_promises.h"
#include "recorder/perf_readers.h"
#include "stage/bearer.h"

#define MOST_FAST_LEVEL 6

static char *command(const struct scenario *scenario, const struct perf_tool *perf)
{
	bool can_ping =
		!version__at_least(perf->version, 0, 0) || version__at_least(perf->version, 5, 12);
	char *after __free = xasprintf(
		"%s %s {events} {target}",
		scenario->options && strstr(scenario->options, "-o -") ? "" : "-o {output}",
		can_ping ? "--control {control}" : "");

	/* No build ids and no BPF thread: they add a second to every run, and touch no ring. */
	return recorder__command(scenario, "{perf} record -B -N --no-bpf-event", after);
}

static const char *option(const struct plan *plan, const char *name)
{
	return perf_options__get(&plan->options, name);
}

static const char *plan_scope(struct plan *plan)
{
	const char *cpus = option(plan, "cpu"), *delay = option(plan, "delay");
	struct habits *habits = &plan->habits;
	bool has_task = plan__mentions(plan, "{pid}") || plan__mentions(plan, "{target}");

	habits->system_wide |= !has_task && (option(plan, "all-cpus") || cpus || !habits->launches);
	habits->no_inherit = option(plan, "per-thread") || option(plan, "no-inherit") ||
			     (plan->scenario->select && strstr(plan->scenario->select, "}:S"));
	if (option(plan, "count"))
		text__to_u64(option(plan, "count"), &habits->period);
	habits->starts_disabled = streq(delay, "-1");
	if (cpus && !cpus__parse(&habits->only_cpus, cpus))
		return "the argument of -C is not a list of CPUs";
	if (option(plan, "tid"))
		return "-t records one thread, and {pid} is the one that stamps nothing; use -p";
	if (delay && (strchr(delay + 1, '-') || !habits->control))
		return "--delay can be judged only as a single number, with --control {control}";
	return NULL;
}

static void plan_output(struct plan *plan)
{
	const char *trigger = option(plan, "switch-output"), *pages = option(plan, "mmap-pages");
	const char *level = option(plan, "compression-level");
	char *ring __free =
		xasprintf("%.*s", pages ? (int)strcspn(pages, ",") : 0, pages ? pages : "");
	struct habits *habits = &plan->habits;
	struct history *history = &plan->history;

	habits->pipe_output =
		streq(option(plan, "output"), "-") && !plan__mentions(plan, "{output}");
	/* A user's command may be wrapped in anything, and zstd's higher levels are slow. */
	habits->only_copies = plan->recorder->is_perf && !plan->scenario->command &&
			      (!level || strtoul(level, NULL, 10) <= MOST_FAST_LEVEL);
	habits->parallel = option(plan, "threads");
	habits->series = trigger;
	habits->switches_on_signal = streq(trigger, "") || streq(trigger, "signal");
	habits->totals_at_exit = true;
	history->ring_bytes = scenario__ring_bytes(ring);
	history->rings_per_thread = option(plan, "per-thread");
	history->overwrite = option(plan, "overwrite");
	history->snapshots_race = trigger && !habits->switches_on_signal;
	history->holds_back = option(plan, "mmap-flush");
	history->ending.may_quit = option(plan, "max-size");
	habits->quit_pattern = history->ending.may_quit ? "perf size limit reached" : NULL;
}

const char *perf_record__plan(struct plan *plan)
{
	const char *graph, *conflict;
	char *options __free = NULL;

	perf_options__parse(&plan->options, &plan->command);
	plan_output(plan);
	options = strv__join(&plan->options, " ");
	facts__add(&plan->facts, "options", "%s", options);
	graph = option(plan, "call-graph");
	if (option(plan, "compression-level"))
		strv__add(&plan->features, "zstd");
	if (option(plan, "aio"))
		strv__add(&plan->features, "aio");
	if (graph && starts_with(graph, "dwarf"))
		strv__add(&plan->features, "dwarf");
	conflict = perf_options__conflict(&plan->options);
	if (!conflict && !plan->habits.pipe_output && !plan__mentions(plan, "{output}"))
		conflict =
			"the command must write its recording to {output}, or to standard output with -o -";
	return conflict ? conflict : plan_scope(plan);
}

static void events(const struct stage *stage, const struct plan *plan, struct strv *words)
{
	const struct bearer *bearer = bearer__of(stage->ledger->carrier);
	/* Tracepoints have a period of 1 as it is. A user's -c is left to stand. */
	bool set_period = !option(plan, "count") && !bearer->tracepoint;
	char *event __free = xasprintf("%s%s%s", bearer->event, set_period ? "/period=1/" : "",
				       bearer->tracepoint ? "" :
				       set_period	  ? "u" :
							    ":u");

	if (!bearer->tracepoint)
		strv__split(words, "--data --sample-cpu");
	/* Recent kernels want privilege for a kernel call chain, even on an event of user space. */
	if (!bearer->tracepoint && option(plan, "call-graph"))
		strv__add(words, "--user-callchains");
	recorder__select(stage, plan, event, words);
}

/* Files that perf says it finished, but which later ones of the same name have replaced. */
static void note_lost_files(struct stage *stage)
{
	size_t dumps = 0;

	for (const char *at = stage->history.ending.log; (at = strstr(at, "record: Dump ")); at++)
		dumps++;
	facts__add_flag(&stage->result->facts, "files-overwritten", dumps > stage->files.len);
}

static void read_file(struct stage *stage, const struct plan *plan, const struct output_file *file,
		      struct recording *held, struct judge *judge)
{
	const struct scenario *scenario = stage->scenario;
	const char *path = scenario->inject ? perf_readers__inject(stage, file->path) : file->path;
	u64 earlier_bytes = held->sample_bytes;
	const char *synth = option(plan, "synth");
	bool failed = ending__gave_up(&stage->history.ending);
	const struct source source = {
		.name = strrchr(path, '/') + 1,
		.windows = file->windows,
		.cut_short = failed,
		/* perf inject may sort a backward ring by time, and leaves it marked as backward.
		 */
		.unordered = scenario->inject && stage->history.overwrite,
		/* Where it is known to be possible, leaving it out excuses nothing. */
		.lost_totals = !failed && plan->is_perf &&
			       version__at_least(plan->perf->version, 6, 1) &&
			       version__at_least(kernel__release(), 6, 0),
		.compressed = option(plan, "compression-level"),
		/* With --overwrite, tasks are described at the end, when these may be gone. */
		/* With --mmap-flush, the kernel's records of a birth may be held for a later file.
		 */
		.sideband = (!synth || streq(synth, "all")) &&
			    !(stage->history.holds_back && stage->habits.series &&
			      stage->habits.launches) &&
			    !((stage->history.overwrite || option(plan, "tail-synthesize")) &&
			      stage->history.tasks_ended),
	};

	recording__read(held, path, stage->ledger, &source, judge);
	if (!scenario->inject)
		perf_promises__check_file(stage, plan, (size_t)(file - stage->files.at),
					  held->sample_bytes - earlier_bytes);
	if (scenario->readers)
		perf_readers__compare(stage, path);
}

void perf_record__collect(struct stage *stage, const struct plan *plan, struct judge *judge)
{
	u64 owed = judge__owed(judge);
	struct recording held = {};

	stage__gather_rest(stage);
	note_lost_files(stage);
	if (!stage->files.len)
		judge__unreadable(judge, "{output}", "the recorder wrote nothing there");
	vec_for_each(file, &stage->files)
		read_file(stage, plan, file, &held, judge);
	perf_promises__check(stage, plan, &held);
	facts__add_flag(&stage->result->facts, "event-described", !held.undescribed);
	/* Without its formats a file has no stamps, but its samples can still be counted. */
	facts__add_flag(&stage->result->facts, "samples-fall-short",
			!option(plan, "count") && !stage->history.overwrite &&
				held.loss_reports < owed &&
				held.records[PERF_RECORD_SAMPLE] < owed - held.loss_reports);
	if (held.frequency)
		stage__abandon(
			stage, VERDICT_SKIP,
			"-F has the stamped event sampled by frequency, for which there is no law; give the frequency to your own event, as in cpu-clock/freq=99/, or use --carrier fault");
	if (stage->unclosed && held.has_stamped_event && !held.lost_totals && !held.unreadable &&
	    !stage->history.overwrite && !ending__failed(&stage->history.ending))
		stage__abandon(
			stage, VERDICT_SKIP,
			"loss at the very end can be counted only from Linux 6.0 and perf 6.1 on");
}

static const struct recorder perf_record = {
	.name = "record",
	.is_perf = true,
	/* The first event is charged with lost side-band, so a dummy keeps the other's count exact.
	 */
	.select = "-e dummy:u -e {event} {filter}",
	.command = command,
	.plan = perf_record__plan,
	.events = events,
	.collect = perf_record__collect,
};
REGISTER(recorder, perf_record);
