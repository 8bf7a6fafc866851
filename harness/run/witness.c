// SPDX-License-Identifier: GPL-2.0-only
/*
 * The witness is a counter of our own on the stamped event, open for longer than
 * the recorder's. What it counts beyond the ledger bounds how many unstamped
 * events the recorder can have lost. What it counts short, the kernel dropped.
 */
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/proc/tasks.h"
#include "run/machine/events.h"
#include "run/run.h"

/* FORK and EXIT, and with data addresses the two MMAPs of a thread's stack and one of its heap. */
#define SIDEBAND_PER_TASK 6
/* COMM, and an MMAP for each segment of the program and its libraries: about 60. */
#define SIDEBAND_PER_EXEC 128

static void watch(struct run *run, pid_t pid, int cpu)
{
	const char *filter = run->plan->scope.unfiltered ?
				     NULL :
				     carrier__filter(run->plan->carrier, run->ledger);
	int fd = event__count(run->plan->carrier->event, pid, cpu, filter);

	/* A recorder that stops by itself takes the workload that it launched with it. */
	if (fd == -ESRCH && run->plan->terms.launches && run__is_quitting(run))
		run->witness.unstamped = UNBOUNDED;
	else if (fd < 0)
		run__abandon(run, VERDICT_BROKEN, "cannot open the harness's own counter: %s",
			     strerror(-fd));
	else
		*vec_push(&run->counters) = fd;
}

/* A launched workload was recorded before we could count. Only its page faults can be made up for.
 */
static u64 before_witness(const struct run *run)
{
	const struct ledger *ledger = run->ledger;
	u64 faults = tasks__faults((pid_t)ledger->pid);

	if (carrier__is_tracepoint(run->plan->carrier))
		return run->plan->scope.unfiltered ? UNBOUNDED : 0;
	for (u32 i = 0; ledger->processes && i < ledger->streams; i++)
		faults += tasks__faults((pid_t)ledger->slots[i].pid);
	return faults;
}

void run__open_witness(struct run *run)
{
	const struct ledger *ledger = run->ledger;

	if (run->plan->scope.system_wide) {
		vec_for_each(cpu, &machine__get()->online)
			watch(run, -1, *cpu);
	} else {
		watch(run, (pid_t)ledger->pid, -1);
		for (u32 i = 0; i < ledger->streams; i++)
			watch(run, (pid_t)ledger->slots[i].tid, -1);
	}
	/* Outside a guest, that user may have other processes. */
	if (ledger->uid && !machine__get()->is_guest)
		run->witness.unstamped = UNBOUNDED;
	if (run->plan->terms.launches && !run->plan->scope.system_wide &&
	    run->witness.unstamped != UNBOUNDED)
		run->witness.unstamped = before_witness(run);
}

static u64 bound_sideband(const struct run *run)
{
	const struct ledger *ledger = run->ledger;
	u64 images = run->execs + run->plan->terms.launches;
	u64 tasks = images * (ledger->streams + 1);
	bool all_ended = true;

	if (run->plan->scope.system_wide)
		return UNBOUNDED;
	/* When a guest first runs, KVM starts a helper thread for it. */
	if (run->plan->carrier->in_guest)
		tasks += (images + 1) * ledger->streams;
	for (u32 i = 0; i < ledger->streams; i++) {
		tasks += ledger->slots[i].generation + ledger->slots[i].ended;
		all_ended &= ledger->slots[i].ended;
	}
	return (tasks + all_ended) * SIDEBAND_PER_TASK + images * SIDEBAND_PER_EXEC;
}

static u64 count_witnessed(const struct run *run)
{
	u64 sum = 0, count;

	vec_for_each(fd, &run->counters) {
		if (read(*fd, &count, sizeof(count)) == sizeof(count))
			sum += count;
	}
	return sum;
}

u64 run__unstamped_so_far(const struct run *run)
{
	return count_witnessed(run) - run->counted_before - ledger__total(run->ledger);
}

void run__read_witness(struct run *run)
{
	u64 emitted = ledger__total(run->ledger),
	    events = count_witnessed(run) - run->counted_before;
	struct witness witness = run->witness;

	run->counted_before += events;
	run->witness = (struct witness){};
	/* It has no use for bounds, and its BPF program may have kept events from the witness. */
	if (run->plan->scope.only_stamps)
		return;
	if (events < emitted && run->counters.len && event__has_bpf(run->counters.at[0]))
		run__abandon(
			run, VERDICT_SKIP,
			"a BPF program on %s swallows events before any recorder sees them; stop it",
			run->plan->carrier->event);
	/* The run was over before we could count, but a launched workload had been at work. */
	if (!run->counters.len)
		witness.unstamped = UNBOUNDED;
	run__observe(run, witness, true, events,
		     events < emitted || witness.unstamped == UNBOUNDED ?
			     UNBOUNDED :
			     witness.unstamped + events - emitted,
		     witness.unstamped_least, bound_sideband(run));
}

/* Borrows the recorder's descriptors, to learn what the kernel would tell it if it asked. */
void run__read_kernel_loss(struct run *run)
{
	u64 lost = 0, values[5];
	bool counted = false;

	vec_for_each(open, &run->tracer.opens) {
		int fd __close = -1;
		ssize_t size;

		if (open->result < 0 || open->closed)
			continue;
		fd = (int)syscall(SYS_pidfd_getfd, run->recorder.pidfd, open->result, 0);
		size = fd < 0 ? 0 : read(fd, values, sizeof(values));
		if (size < 16 || (open->read_format & (PERF_FORMAT_LOST | PERF_FORMAT_GROUP)) !=
					 PERF_FORMAT_LOST)
			break;
		lost += values[(size_t)size / sizeof(u64) - 1];
		counted = true;
	}
	if (counted)
		run__observe(run, kernel, true, lost);
}
