// SPDX-License-Identifier: GPL-2.0-only
#include <sys/prctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/tasks.h"
#include "run/run.h"

#define LOG_LIMIT (16 << 20)

void run__abandon(struct run *run, enum verdict verdict, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	run__observe(run, finish, true, xvasprintf(fmt, args), verdict);
	va_end(args);
	_exit(EXIT_OK);
}

void run__must(struct run *run, int err, const char *fmt, ...)
{
	va_list args;
	char *what;

	if (!err)
		return;
	va_start(args, fmt);
	what = xvasprintf(fmt, args);
	va_end(args);
	run__abandon(run, VERDICT_BROKEN, "%s: %s", what, strerror(-err));
}

const char *run__path(const struct run *run, const char *name)
{
	return text__keepf("%s/%s", run->dir, name);
}

double run__deadline(const struct run *run)
{
	/* At exit, a recorder may go through its whole recording to find build ids. */
	return deadline__in(30 + (double)run->plan->scenario.events / 50000);
}

bool run__has_ended(struct run *run)
{
	if (child__wait(&run->recorder, 0))
		run->state = MAX(run->state, RUN_ENDED);
	return run->recorder.ended;
}

void run__give_up_on(struct run *run, const char *what)
{
	if (run__is_over(run) || run__has_ended(run))
		return;
	run__observe(run, ending, .hung = what);
	run->state = RUN_HUNG;
}

void run__note_stop(struct run *run, int signal)
{
	run__observe(run, ending, .asked = true, .asked_signal = signal);
	run->state = MAX(run->state, RUN_STOPPING);
}

/* A program that only times the recording ends it. */
static bool has_lost_its_child(pid_t recorder)
{
	pid_list children = {};
	bool lost;

	tasks__children(recorder, &children);
	lost = !children.len || tasks__gone(children.at[0]);
	free(children.at);
	return lost;
}

bool run__is_quitting(const struct run *run)
{
	const struct plan *plan = run->plan;
	char *log __free = NULL;

	if (!plan->terms.may_quit)
		return false;
	log = file__read(run->log, LOG_LIMIT, NULL);
	return text__matches(log, plan->dialect.reached_limit) ||
	       (plan->terms.has_child && !plan->terms.launches &&
		has_lost_its_child(run->recorder.pid));
}

int run__shed_privilege(void *unused)
{
	/* Root gets its capabilities anew at exec, from the bounding set. */
	for (unsigned long capability = 0; !prctl(PR_CAPBSET_DROP, capability); capability++)
		;
	return errno == EINVAL ? 0 : -errno;
}
