// SPDX-License-Identifier: GPL-2.0-only
/* The workload "profile" under perf record: its timer, and the readers that are to show it. */
#include <sys/utsname.h>

#include "base/file.h"
#include "base/version.h"
#include "tools/perf/common.h"

#define MOST_MAP_BYTES (16 << 20)
#define TABLE "--stdio --no-inline -g none -n --show-total-period --sort pid,sym -t ;"

static const char *plan_reader(struct plan *plan)
{
	struct strv words __strv = {};
	char *program __free = NULL;

	if (strv__split(&words, plan->scenario.reader_command) || !words.len)
		return "the reader-command is empty, or has a quote that is never closed";
	program = file__which(words.at[0]);
	if (!program && !streq(words.at[0], "{perf}"))
		plan->lack = text__keepf(
			"the reader %s cannot be run: install it, or name it by its path",
			words.at[0]);
	return NULL;
}

const char *perf_profile__plan(struct plan *plan, const struct perf_options *options)
{
	const struct terms *terms = &plan->terms;

	plan->terms.samples_profile = true;
	strv__add(&plan->needs, "perf");
	if (terms->rings_per_thread && !perf_options__named(options, "timestamp"))
		return "a profile needs samples with a time, which --per-thread leaves out; add --timestamp";
	if (terms->overwrite || terms->holds_back || terms->may_quit || plan->destination.series ||
	    plan->control.starts_disabled || plan->scope.only_cpus.len ||
	    streq(plan->scenario.target, "cgroup") || !plan->destination.source.sideband ||
	    plan->destination.source.sideband_at_exit)
		return "a profile is judged on one whole recording of all tasks: not with --overwrite, --switch-output, --max-size, --mmap-flush, --delay=-1, --synth, --tail-synthesize, -C or -G";
	/* perf finds the maps of a task that it launches through the kernel's records alone. */
	if (perf_options__get(options, OPT_DELAY) && terms->launches)
		return "a profile cannot be judged with --delay and a workload that perf launches";
	return plan->scenario.reader_command ? plan_reader(plan) : NULL;
}

/* perf looks for the symbols of generated code only in /tmp. */
static void lend_symbol_maps(struct run *run)
{
	struct strv names __strv = {};

	dir__list(run->dir, &names);
	strv_for_each(name, &names) {
		char *text __free = text__matches(name, "^perf-[0-9]+\\.map$") ?
					    file__read(run__path(run, name), MOST_MAP_BYTES, NULL) :
					    NULL;

		if (text)
			run__lend_file(run, text__keepf("/tmp/%s", name), text);
	}
}

/* --no-group only where there is a group, so that pipe-group-crash can excuse no other crash. */
static void show_table(struct run *run, const struct source *source, struct reader reader)
{
	char *options __free = NULL;

	strv_for_each(word, &run->spawn.argv)
		reader.ungroups |= strchr(word, '{') || streq(word, "--group");
	options = xasprintf(TABLE " %s%s", strrchr(reader.program, ' ') + 1,
			    reader.ungroups ? " --no-group" : "");
	perf_readers__show(run, source, reader, options);
}

static void observe_machine(struct run *run)
{
	const struct strv arguments = { run->spawn.argv.at + 1, run->spawn.argv.len - 1 };
	char *command __free = strv__join(&arguments, " ");
	struct utsname system;

	uname(&system);
	run__observe(run, feature, "hostname", system.nodename);
	run__observe(run, feature, "os release", system.release);
	run__observe(run, feature, "arch", system.machine);
	run__observe(run, feature, "nrcpus online", text__keepf("%zu", machine__get()->online.len));
	/* A distribution's label may come from its wrapper, which writes no header. */
	if (version__is_upstream(run->plan->perf->version) && plan__mentions(run->plan, "{perf}"))
		run__observe(run, feature, "perf version", run->plan->perf->version);
	if (!run->plan->scenario.command)
		run__observe(run, feature, "cmdline", command);
}

/* perf record looks for the objects that have samples only in a plain file. */
static bool has_build_ids(const struct plan *plan)
{
	struct perf_options options __perf_options = {};

	perf_options__parse(&options, &plan->command, plan->perf);
	if (text__matches(plan->scenario.inject, "(^| )(-b|--build-ids|--buildid-all)( |$)"))
		return true;
	return !plan->scenario.inject && !perf_options__named(&options, "no-buildid") &&
	       !plan->terms.to_pipe && !plan->destination.source.compressed &&
	       !plan->pacing.parallel;
}

void perf_profile__read(struct run *run, const struct source *source, u64 index)
{
	const struct scenario *scenario = &run->plan->scenario;

	lend_symbol_maps(run);
	if (scenario->reader_command) {
		perf_readers__other(run, source, index);
		return;
	}
	perf_readers__show(run, source,
			   (struct reader){ "script", "perf script", SHOWS_FRAMES, index,
					    .printed = "script.out" },
			   "--ns --no-inline -F comm,pid,tid,time,period,event,ip,sym,symoff,dso");
	if (!scenario->readers)
		return;
	show_table(run, source,
		   (struct reader){ "report", "perf report --no-children", SHOWS_SELF, index,
				    .printed = "self.out" });
	show_table(run, source,
		   (struct reader){ "report", "perf report --children", SHOWS_CHILDREN, index,
				    .printed = "children.out" });
	if (has_build_ids(run->plan))
		perf_readers__show(run, source,
				   (struct reader){ "buildid-list", "perf buildid-list",
						    SHOWS_BUILD_IDS, index,
						    .printed = "build-ids.out" },
				   "");
	/* perf inject writes a header of its own. */
	if (scenario->inject)
		return;
	observe_machine(run);
	/* A pipe has its header in records, which an old perf reads only for a report. */
	perf_readers__show(run, source,
			   (struct reader){ "report", "perf report --header", SHOWS_HEADER, index,
					    .printed = "header.out" },
			   run->plan->terms.to_pipe ? "--header " TABLE : "--header-only");
}
