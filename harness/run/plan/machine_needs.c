// SPDX-License-Identifier: GPL-2.0-only
/* The needs that any recorder has of the machine. Those of a recorder's own are its adapter's. */
#include <sys/prctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/child.h"
#include "run/machine/events.h"
#include "run/machine/machine.h"
#include "run/machine/mounts.h"
#include "run/plan/needs.h"

static const char *probe_proc(const struct need *need, const struct setup *setup)
{
	return mounts__proc_is_ours() ?
		       NULL :
		       "/proc is that of another PID namespace; mount this one's, as 'unshare --mount-proc' does";
}
NEED(proc, "proc", "a /proc that shows our own processes", probe_proc);

static const char *probe_perf_events(const struct need *need, const struct setup *setup)
{
	return event__lack("page-faults");
}
NEED(perf_events, "perf-events", "perf_event_open() on one's own tasks", probe_perf_events);

static const char *probe_permission(const struct need *need, const struct setup *setup)
{
	int fd __close = -1;

	if (!setup->intrusive)
		return "it records or changes the whole machine; run with --vm, or allow it with --intrusive";
	fd = geteuid() ? -1 : event__count("page-faults", -1, machine__get()->online.at[0], NULL);
	return fd < 0 ? "intrusive cases need root, with CAP_PERFMON; run with sudo, or with --vm" :
			NULL;
}
NEED(intrusive, "intrusive", "system-wide recording, CPU hotplug, sysctls", probe_permission);

static const char *probe_guest(const struct need *need, const struct setup *setup)
{
	return machine__get()->is_guest ? NULL : "it could crash an unsound kernel; run with --vm";
}
NEED(guest, "guest", "experiments that could crash or hang a kernel", probe_guest);

static const char *probe_ptrace(const struct need *need, const struct setup *setup)
{
	struct spawn spawn __spawn = { .traced = true };
	struct tracer tracer = {};
	struct child child = {};
	int err;

	strv__add(&spawn.argv, file__self());
	strv__add(&spawn.argv, "--version");
	err = child__spawn(&child, &spawn);
	if (!err)
		tracer__run(&tracer, &child, deadline__in(30));
	child__kill(&child);
	return err ? "needs ptrace, which this machine forbids; run with --vm" : NULL;
}
NEED(tracing, "ptrace", "following a recorder while it attaches", probe_ptrace);

static const char *probe_pmu(const struct need *need, const struct setup *setup)
{
	return pmu__lack();
}
NEED(pmu, "pmu", "sampling cycles", probe_pmu);

static const char *probe_lost_counts(const struct need *need, const struct setup *setup)
{
	return machine__counts_loss() ?
		       NULL :
		       "loss at the very end can be counted only from Linux 6.0 on; run with --vm=6.1";
}
NEED(lost_counts, "lost-counts", "counting loss that no later record announces", probe_lost_counts);

static const char *probe_two_cpus(const struct need *need, const struct setup *setup)
{
	return machine__get()->allowed.len < 2 ? "needs two CPUs; try --vm" : NULL;
}
NEED(two_cpus, "two-cpus", "streams that migrate", probe_two_cpus);

/* An affinity can be widened again. A cpuset cannot. */
static const char *probe_every_cpu(const struct need *need, const struct setup *setup)
{
	const struct machine *machine = machine__get();
	struct cpus widest = {};

	cpus__bind(machine->online.at, machine->online.len);
	cpus__allowed(&widest);
	cpus__bind(machine->allowed.at, machine->allowed.len);
	free(widest.at);
	return widest.len < machine->online.len ?
		       "the recorder binds a thread to every CPU, and a cpuset keeps some from us; run outside it, or with --vm" :
		       NULL;
}
NEED(every_cpu, "every-cpu", "recorders with a thread for each CPU", probe_every_cpu);

static const char *probe_memlock_limit(const struct need *need, const struct setup *setup)
{
	if (machine__paranoid() < 0)
		return "at perf_event_paranoid -1 the kernel puts no limit on locked memory; run with --vm";
	/* Whoever may drop capabilities is told that this is none. */
	if (machine__may_lock_all() && prctl(PR_CAPBSET_DROP, -1UL) && errno != EINVAL)
		return "CAP_IPC_LOCK cannot be given up without CAP_SETPCAP; run with --vm";
	return NULL;
}
NEED(memlock_limit, "memlock-limit", "recorders that are short of lockable memory",
     probe_memlock_limit);

static const char *probe_malloc_check(const struct need *need, const struct setup *setup)
{
	struct spawn spawn __spawn = {};
	char *said __free = NULL;

	strv__add(&spawn.argv, "true");
	strv__add(&spawn.env, "LD_PRELOAD=" MALLOC_CHECK_LIBRARY);
	child__run(&spawn, deadline__in(30), &said);
	return *said ? "glibc's " MALLOC_CHECK_LIBRARY
		       " is missing; on Fedora: sudo dnf install glibc-utils" :
		       NULL;
}
NEED(malloc_check, "malloc-check", "glibc's heap checking", probe_malloc_check);

static const char *probe_stress_ng(const struct need *need, const struct setup *setup)
{
	char *path __free = file__which("stress-ng");

	return path ? NULL : "--noise needs stress-ng, which is not on PATH";
}
NEED(stress_ng, "stress-ng", "--noise", probe_stress_ng);
