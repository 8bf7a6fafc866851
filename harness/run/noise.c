// SPDX-License-Identifier: GPL-2.0-only
#include "run/noise.h"

#include <math.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/cpus.h"
#include "base/proc/child.h"
#include "base/proc/supervisor.h"
#include "base/proc/tasks.h"

/*
 * Beside a worker for each CPU: stress-ng itself, two that switch, and one that starts threads.
 * None forks: stress-ng 0.19 takes that one out of the process group that we pause, and a
 * child that is forked between SIGSTOP and SIGCONT can stay stopped.
 */
#define OTHER_PROCESSES 4

/* Shared with the process that starts it: 0 until then, and -1 once it has ended. */
static volatile pid_t *leader;
static struct watch watch;
static pid_t owner;
static size_t cpus; /* that get a worker each */

static int keep_noise(void *unused)
{
	struct spawn spawn __spawn = { .dir = supervisor__scratch() };
	struct child noise = {};

	strv__split(&spawn.argv,
		    "stress-ng --quiet --switch 1 --pthread 1 --pthread-max 4 --timeout 0");
	if (cpus)
		strv__addf(&spawn.argv, "--cpu=%zu", cpus);
	if (!child__spawn(&noise, &spawn)) {
		*leader = noise.pid;
		child__wait(&noise, INFINITY);
	}
	*leader = -1;
	return 0;
}

static bool is_at_work(void *unused)
{
	struct activity activity = {};

	if (*leader > 0)
		tasks__activity(*leader, &activity);
	return *leader < 0 || activity.threads >= cpus + OTHER_PROCESSES;
}

static void end_noise(void)
{
	if (getpid() == owner)
		supervisor__dismiss(&watch);
}

static void start_noise(void)
{
	static const struct supervised_job supervised = { keep_noise, NULL, INFINITY };
	struct cpus allowed = {};
	void *shared = mmap(NULL, sizeof(*leader), PROT_READ | PROT_WRITE,
			    MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	if (shared == MAP_FAILED)
		die(EXIT_BROKEN, "out of memory");
	leader = shared;
	cpus__allowed(&allowed);
	/* Emulated CPUs share one real one, which the other processes already crowd. */
	cpus = getenv("PERFTORTURE_EMULATED") ? 0 : allowed.len;
	free(allowed.at);
	if (supervisor__begin(&supervised, &watch)) {
		*leader = -1;
		return;
	}
	owner = getpid();
	atexit(end_noise);
	if (!deadline__await(deadline__in(30), is_at_work, NULL)) {
		supervisor__dismiss(&watch);
		*leader = -1;
	}
}

static bool signal_noise(int signal)
{
	pid_t group = leader ? *leader : 0;

	return group > 0 && !kill(-group, signal);
}

void noise__start(void)
{
	if (!leader)
		start_noise();
	noise__pause();
}

bool noise__resume(void)
{
	return signal_noise(SIGCONT);
}

void noise__pause(void)
{
	signal_noise(SIGSTOP);
}
