// SPDX-License-Identifier: GPL-2.0-only
#include <sys/statvfs.h>

#include "base/clock.h"
#include "base/proc/supervisor.h"
#include "cli/session/runner.h"

#include "run/execute.h"
#include "run/machine/mounts.h"
#include "run/noise.h"
#include "run/plan/needs.h"
#include "verdict/verdict.h"

/* Below this much free space, a recorder's failure is taken to be our disk's. */
#define DISK_RESERVE (1 << 20)
/* A user's command takes as long as it takes. This only keeps a guest from living for ever. */
#define WATCH_SECONDS (7 * 24 * 3600.0)

struct job {
	const struct plan *plan;
	const struct settings *settings;
	const char *dir;
};

double runner__time_limit(const struct scenario *scenario)
{
	const struct adapter *adapter = adapter__find(scenario->tool);

	if (scenario->watch)
		return WATCH_SECONDS;
	if (adapter && adapter->most_seconds > 0)
		return adapter->most_seconds;
	return (double)scenario->duration + 240 + (double)scenario->events / 2000 +
	       (double)scenario->phases * 2;
}

static int execute(void *context)
{
	const struct job *job = context;
	struct run *run =
		run__start(job->plan, &job->settings->setup, job->dir, job->settings->noise);

	if (job->plan->adapter->drive) {
		job->plan->adapter->drive(run);
		close(run->evidence);
		free(run);
	} else if (job->plan->scenario.duration) {
		soak__run(run, job->settings);
	} else {
		run__phases(run);
		run__finish(run);
	}
	return EXIT_OK;
}

static void undo(void *context)
{
	run__undo_changes(((const struct job *)context)->dir);
}

static int supervise(const struct plan *plan, const struct settings *settings, const char *dir)
{
	struct job job = { plan, settings, dir };
	int status;

	if (settings->noise)
		noise__start();
	if (plan->in_foreground) {
		status = execute(&job);
	} else {
		mounts__abridge_kallsyms(supervisor__scratch(), plan->short_kallsyms);
		status = supervisor__run(&(struct supervised_job){
			execute, &job, deadline__in(runner__time_limit(&plan->scenario)), undo });
	}
	noise__pause();
	return status;
}

static bool is_full(const char *dir)
{
	struct statvfs disk;

	return !statvfs(dir, &disk) && disk.f_blocks &&
	       disk.f_bavail * disk.f_frsize < DISK_RESERVE;
}

void runner__judge(const char *dir, struct result *result)
{
	struct evidence evidence __evidence = {};

	if (evidence__load(&evidence, dir))
		result__conclude(result, VERDICT_BROKEN, "%s", last_error());
	else
		evidence__judge(&evidence, result);
}

bool runner__run(const struct settings *settings, const struct scenario *scenario, const char *dir,
		 struct result *result)
{
	struct plan plan __plan = {};
	const char *lack = plan__make_here(&plan, scenario, &settings->setup);
	int log __close =
		evidence__begin(dir, lack || plan.in_foreground ? scenario : &plan.scenario);
	int status = lack ? 0 : supervise(&plan, settings, dir);
	char *ending __free = status < 0 ? xstrdup(strerror(-status)) : child__describe(status);
	char *trouble __free = NULL;

	if (!lack && !plan.in_foreground && is_full(dir))
		trouble = xasprintf("the disk that holds %s is full; set TMPDIR to another", dir);
	else if (status && status != -EINTR)
		trouble = xasprintf("the harness's own process failed: %s", ending);
	if (lack || trouble)
		evidence__add(&log, finish, true, lack ? lack : trouble,
			      lack ? VERDICT_SKIP : VERDICT_BROKEN);
	/* On a full disk, the evidence may not have got to say so. */
	if (trouble)
		result__conclude(result, VERDICT_BROKEN, "%s", trouble);
	if (status != -EINTR || scenario->duration)
		runner__judge(dir, result);
	if (status != -EINTR && !supervisor__interrupted())
		confirm__known_bugs(settings, dir, result);
	return status != -EINTR && !supervisor__interrupted();
}
