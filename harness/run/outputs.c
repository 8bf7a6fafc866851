// SPDX-License-Identifier: GPL-2.0-only
/* The files that the recorder writes at or beside {output}, in the order of their making. */
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "run/run.h"

/* A finished file of a series ends in a number: with perf, the hundredth of a second. */
static const char finished_name[] = "\\.[0-9]+$";
#define NAME_SECONDS 0.01

/* A fault or a soak takes files at moments of its own, and so takes them out of its reach. */
static bool deletes_files(const struct run *run)
{
	return run->plan->destination.most_files && !run->injections.len &&
	       !run->plan->scenario.duration;
}

/* Where the recorder is to delete old files, a finished one is taken by a second link. */
static bool is_linked(const char *folder, const char *name)
{
	char *path __free = xasprintf("%s%s", folder, name);
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode) && status.st_nlink > 1;
}

/*
 * Returns how many that we have taken are still under the recorder's names.
 * The file that is still being written sorts first by name, but is the last of its series.
 */
static u64 list_outputs(const struct run *run, struct strv *paths)
{
	const char *base = strrchr(run->output, '/') + 1;
	char *folder __free = xasprintf("%.*s", (int)(base - run->output), run->output);
	struct strv names __strv = {};
	u64 kept = 0;

	dir__list(folder, &names);
	strv_for_each(name, &names) {
		if (streq(name, base) || starts_with(name, "taken-"))
			continue;
		if (deletes_files(run) && is_linked(folder, name))
			kept++;
		else
			strv__addf(paths, "%s%s", folder, name);
	}
	if (strv__has(&names, base))
		strv__add(paths, run->output);
	return kept;
}

static void take(struct run *run, const char *path)
{
	*vec_push(&run->files) = (struct output_file){ xstrdup(path), run->windows };
	run->files_taken++;
}

size_t run__gather_series(struct run *run)
{
	struct strv paths __strv = {};
	size_t before = run->files.len;

	if (!run->plan->destination.series || run->keep_names)
		return 0;
	list_outputs(run, &paths);
	strv_for_each(path, &paths) {
		const char *name = strrchr(path, '/') + 1;
		char *finished __free = text__grep(name, finished_name);
		char *safe __free = xasprintf("%.*staken-%04zu-%s", (int)(name - path), path,
					      run->files_taken + 1, name);

		/* Left under its name, it would be overwritten by the next within 10 ms. */
		if (finished && (deletes_files(run) ? link : rename)(path, safe))
			run__abandon(run, VERDICT_BROKEN, "cannot rename %s: %m", path);
		if (finished)
			take(run, safe);
	}
	return run->files.len - before;
}

static bool has_switched(void *context)
{
	struct run *run = context;

	run__catch_up(run);
	return run__gather_series(run) || run__is_over(run) || run->keep_names;
}

static bool is_past(void *time)
{
	return clock__now() > *(double *)time;
}

/* It has caught up, so it has deleted what it is going to. */
static void count_kept_files(struct run *run)
{
	double next_name = clock__now() + NAME_SECONDS;
	struct strv paths __strv = {};

	run__observe(run, kept_files, run->files_taken, list_outputs(run, &paths));
	/* Two files with one name would count as one. */
	deadline__await(run__deadline(run), is_past, &next_name);
}

void run__switch_file(struct run *run)
{
	if (run__is_over(run))
		return;
	if (deletes_files(run))
		count_kept_files(run);
	if (run->plan->destination.switches_on_signal)
		child__signal(&run->recorder, SIGUSR2);
	if (!deadline__await(run__deadline(run), has_switched, run))
		run__give_up_on(run, "start a new file");
}

u64 run__add_source(struct run *run, const struct source *source)
{
	evidence__put(&run->evidence, source, source);
	return run->sources++;
}

static void add_path(struct run *run, const char *path, u64 windows)
{
	const struct plan *plan = run->plan;
	struct source source = plan->destination.source;
	u64 index;

	source.name = source.name ? source.name : strrchr(path, '/') + 1;
	source.path = path + strlen(run->dir) + 1;
	source.windows = windows;
	source.is_log = path == run->log;
	if (run->state == RUN_HUNG) {
		run__add_source(run, &source);
		return;
	}
	index = plan->adapter->add_source ? plan->adapter->add_source(run, &source) :
					    run__add_source(run, &source);
	oracles__call(read, run, &source, index);
}

void run__add_sources(struct run *run)
{
	const struct destination *destination = &run->plan->destination;
	struct strv rest __strv = {};

	if (destination->log_too || destination->where == TO_STDERR)
		add_path(run, run->log, run->windows);
	if (destination->where == TO_STDOUT)
		add_path(run, run->printed, run->windows);
	if (destination->where != TO_FILES && destination->where != TO_PIPE)
		return;
	if (run->recorder.ended)
		list_outputs(run, &rest);
	strv_for_each(path, &rest)
		take(run, path);
	vec_for_each(file, &run->files)
		add_path(run, file->path, file->windows);
	if (!run->files.len)
		run__add_source(run, &(struct source){ "{output}" });
}
