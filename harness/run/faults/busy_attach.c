// SPDX-License-Identifier: GPL-2.0-only
#include <linux/perf_event.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "run/run.h"

/*
 * The kernel swaps the events of a thread and its child as it switches between
 * them, if the child has inherited them all. In mid-attach that leaves a living
 * thread's leader with a child that dies, and no recorder could account for every event. An
 * event that is not inherited rules the swap out.
 */
static void keep_events_with(struct run *run, u32 tid)
{
	struct perf_event_attr attr = { PERF_TYPE_SOFTWARE, sizeof(attr), PERF_COUNT_SW_DUMMY,
					.exclude_kernel = 1, .exclude_hv = 1 };

	if (syscall(SYS_perf_event_open, &attr, tid, -1, -1, PERF_FLAG_FD_CLOEXEC) < 0)
		run__abandon(run, VERDICT_BROKEN, "cannot open an event on thread %u: %m", tid);
}

/* Emulated CPUs take turns, so each ptrace stop would wait out the slice of every busy one. */
static void share_one_cpu(struct run *run, struct injection *injection)
{
	int cpu = sched_getcpu();

	if (machine__get()->is_guest && run->cpus > 2 && !cpus__bind(&cpu, 1))
		run->cpus = 1;
}

static void release_streams(struct run *run, struct injection *injection)
{
	for (u32 i = 0; i < run->ledger->streams; i++) {
		if (!run->ledger->slots[i].ended)
			keep_events_with(run, run->ledger->slots[i].tid);
		ledger__order(&run->ledger->slots[i], ORDER_RUN, 0);
	}
}

/* A recorder may look at its control channel only when its rings are empty, which a flood can
 * prevent. */
static void halt_streams(struct run *run, struct injection *injection)
{
	run->ledger->halt = true;
}

static void park_streams(struct run *run, struct injection *injection)
{
	enum demand demand = run->demand;

	halt_streams(run, injection);
	run->demand = DEMAND_EDGE;
	run__close_window(run);
	run->demand = demand;
	run__catch_up(run);
}

/* Its presence has the recorder's calls logged, for the group-fd checker. */
static void observe(struct run *run, struct injection *injection, const struct traced_open *open)
{
}

static const struct fault busy_attach = {
	.name = "busy-attach",
	.summary =
		"the workload runs free while the recorder attaches; under churn, tasks die all the while",
	.owes = "attach, and account for every event from then on",
	.needs_attach = true,
	.prepare = share_one_cpu,
	.approach = release_streams,
	.at_open = observe,
	.at_work = halt_streams,
	.started = park_streams,
};
REGISTER(fault, busy_attach);
