// SPDX-License-Identifier: GPL-2.0-only
/*
 * The witness is a counter of our own on the stamped event, open for longer than
 * the recorder's. What it counts beyond the ledger bounds how many unstamped
 * events the recorder can have lost. What it counts short, the kernel dropped.
 */
#include <errno.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "proc/tasks.h"
#include "stage/bearer.h"
#include "stage/stage.h"

/* FORK and EXIT, and with -d the two MMAPs of a thread's stack and one of its heap. */
#define SIDEBAND_PER_TASK 6
/* COMM, and an MMAP for each segment of the program and its libraries: about 60. */
#define SIDEBAND_PER_EXEC 128

static void watch(struct stage *stage, pid_t pid, int cpu)
{
	const char *filter = stage->habits.unfiltered ? NULL : bearer__filter(stage->ledger);
	int fd = bearer__open(bearer__of(stage->ledger->carrier)->event, pid, cpu, filter);

	if (fd < 0)
		stage__abandon(stage, VERDICT_BROKEN, "cannot open the harness's own counter: %s",
			       strerror(-fd));
	*vec_push(&stage->witnesses) = fd;
}

/* A launched workload was recorded before we could count. Only its faults can be made up for. */
static u64 before_witness(const struct stage *stage)
{
	const struct ledger *ledger = stage->ledger;
	u64 faults = tasks__faults((pid_t)ledger->pid);

	if (ledger->carrier != CARRIER_FAULT)
		return stage->habits.unfiltered ? UNBOUNDED : 0;
	for (u32 i = 0; ledger->processes && i < ledger->streams; i++)
		faults += tasks__faults((pid_t)ledger->slots[i].pid);
	return faults;
}

void stage__open_witness(struct stage *stage)
{
	const struct ledger *ledger = stage->ledger;
	struct cpus online = {};

	if (stage->habits.system_wide) {
		cpus__online(&online);
		vec_for_each(cpu, &online)
			watch(stage, -1, *cpu);
		free(online.at);
	} else {
		watch(stage, (pid_t)ledger->pid, -1);
		for (u32 i = 0; i < ledger->streams; i++)
			watch(stage, (pid_t)ledger->slots[i].tid, -1);
	}
	/* Outside a guest, that user may have other processes. */
	if (ledger->uid && !machine__is_guest())
		stage->history.unstamped = UNBOUNDED;
	if (stage->habits.launches && !stage->habits.system_wide)
		stage->history.unstamped = before_witness(stage);
}

static u64 bound_sideband(const struct stage *stage)
{
	const struct ledger *ledger = stage->ledger;
	u64 images = stage->history.execs + stage->habits.launches;
	u64 tasks = images * (ledger->streams + 1);
	bool all_ended = true;

	if (stage->habits.system_wide)
		return UNBOUNDED;
	/* When a guest first runs, KVM starts a helper thread for it. */
	if (ledger->carrier == CARRIER_PORT || ledger->carrier == CARRIER_NESTED)
		tasks += (images + 1) * ledger->streams;
	for (u32 i = 0; i < ledger->streams; i++) {
		tasks += ledger->slots[i].generation + ledger->slots[i].ended;
		all_ended &= ledger->slots[i].ended;
	}
	return (tasks + all_ended) * SIDEBAND_PER_TASK + images * SIDEBAND_PER_EXEC;
}

static u64 count_witnessed(const struct stage *stage)
{
	u64 sum = 0, count;

	vec_for_each(fd, &stage->witnesses) {
		if (read(*fd, &count, sizeof(count)) == sizeof(count))
			sum += count;
	}
	return sum;
}

u64 stage__unstamped_so_far(const struct stage *stage)
{
	return count_witnessed(stage) - stage->witnessed_before - ledger__total(stage->ledger);
}

void stage__read_witness(struct stage *stage)
{
	const struct ledger *ledger = stage->ledger;
	struct history *history = &stage->history;
	u64 emitted = ledger__total(ledger);

	history->witnessed = count_witnessed(stage) - stage->witnessed_before;
	stage->witnessed_before += history->witnessed;
	/* It has no use for bounds, and its BPF program may have kept events from the witness. */
	if (stage->habits.only_stamps) {
		history->unstamped = 0;
		return;
	}
	facts__add(&stage->result->facts, "witness-missed", "%" PRIu64,
		   emitted - MIN(emitted, history->witnessed));
	history->sideband = bound_sideband(stage);
	if (history->witnessed >= emitted) {
		if (history->unstamped != UNBOUNDED)
			history->unstamped += history->witnessed - emitted;
		return;
	}
	if (stage->witnesses.len && bearer__has_bpf(stage->witnesses.at[0]))
		stage__abandon(
			stage, VERDICT_SKIP,
			"a BPF program on %s swallows events before any recorder sees them; stop it",
			bearer__of(ledger->carrier)->event);
	history->unstamped = UNBOUNDED;
	result__note(stage->result,
		     "the harness's own counter saw %" PRIu64 " of %" PRIu64 " events",
		     history->witnessed, emitted);
}

/* Borrows the recorder's descriptors, to learn what the kernel would tell it if it asked. */
void stage__read_kernel_loss(struct stage *stage)
{
	u64 lost = 0, values[5];

	stage->history.kernel_lost = UNBOUNDED;
	vec_for_each(open, &stage->tracer.opens) {
		int fd __close = -1;
		ssize_t size;

		if (open->result < 0 || open->closed)
			continue;
		fd = (int)syscall(SYS_pidfd_getfd, stage->recorder.pidfd, open->result, 0);
		size = fd < 0 ? 0 : read(fd, values, sizeof(values));
		if (size < 16 || (open->read_format & (PERF_FORMAT_LOST | PERF_FORMAT_GROUP)) !=
					 PERF_FORMAT_LOST)
			return;
		lost += values[(size_t)size / sizeof(u64) - 1];
		stage->history.kernel_lost = lost;
	}
}
