// SPDX-License-Identifier: GPL-2.0-only
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/proc/tasks.h"
#include "formats/perfdata/abi.h"
#include "oracles/kernel/lab.h"
#include "run/execute.h"
#include "run/machine/events.h"
#include "run/noise.h"

/* That a stream emits on either side of whatever is done while it runs free. */
#define FLOW_EVENTS 200

struct lab *lab__open(struct run *run)
{
	struct lab *lab = xcalloc(1, sizeof(*lab));

	*lab = (struct lab){ run, run->ledger, .streams = run->ledger->streams,
			     .rounds = run->plan->scenario.phases };
	if (fields__find(&lab->fields, run->plan->carrier))
		run__abandon(run, VERDICT_BROKEN, "%s", last_error());
	return lab;
}

void lab__close(struct lab *lab)
{
	lab->ledger->halt = true;
	noise__pause();
	run__read_machine(lab->run);
	run__observe(lab->run, kernel, .events = ledger__total(lab->ledger));
	run__observe(lab->run, finish, true);
	_exit(EXIT_OK);
}

void lab__within(struct lab *lab, const char *name, const char *what, u64 least, u64 got, u64 most)
{
	run__observe(lab->run, measure, name, what, least, got, most);
}

void lab__equal(struct lab *lab, const char *name, const char *what, u64 got, u64 due)
{
	lab__within(lab, name, what, due, got, due);
}

long lab__must(struct lab *lab, const char *call, long result)
{
	int err = errno;

	if (result >= 0)
		return result;
	if (err == EMFILE || err == ENFILE || err == ENOMEM || err == EPERM || err == EACCES)
		run__abandon(lab->run, VERDICT_SKIP,
			     "%s runs into a limit of this machine (%s); run with --vm", call,
			     strerror(err));
	lab__equal(lab, "refusal",
		   text__keepf("calls of %s that gave %s", call, strerrorname_np(err)), 1, 0);
	lab__close(lab);
}

u64 lab__emitted(const struct lab *lab, u32 stream)
{
	return ledger__emitted(&lab->ledger->slots[stream]);
}

void lab__burst(struct lab *lab, u64 events)
{
	run__order_all(lab->run, ORDER_BURST, events);
}

struct goal {
	const struct ledger_slot *slot;
	u64 emitted;
};

static bool is_reached(void *context)
{
	const struct goal *goal = context;

	return ledger__emitted(goal->slot) >= goal->emitted;
}

static void await_flow(struct lab *lab)
{
	struct goal *goals __free = xcalloc(lab->streams, sizeof(*goals));

	for_each_stream(i, lab) {
		struct ledger_slot *slot = &lab->ledger->slots[i];

		goals[i] = (struct goal){ slot, ledger__await_parked(slot, 0) ?
							0 :
							ledger__emitted(slot) + FLOW_EVENTS };
	}
	for_each_stream(i, lab) {
		if (!deadline__await(run__deadline(lab->run), is_reached, &goals[i]))
			run__abandon(lab->run, VERDICT_BROKEN, "the workload stands still");
	}
}

void lab__flow_one(struct lab *lab, u32 stream)
{
	ledger__order(&lab->ledger->slots[stream], ORDER_RUN, 0);
	await_flow(lab);
}

void lab__flow(struct lab *lab)
{
	for_each_stream(i, lab)
		ledger__order(&lab->ledger->slots[i], ORDER_RUN, 0);
	await_flow(lab);
}

void lab__park(struct lab *lab)
{
	await_flow(lab);
	lab->ledger->halt = true;
	run__await_streams(lab->run);
	lab->ledger->halt = false;
}

static bool is_off_cpu(void *slot)
{
	return tasks__is_off_cpu((pid_t)((const struct ledger_slot *)slot)->tid);
}

void lab__await_sleep(struct lab *lab)
{
	for_each_stream(i, lab) {
		if (!deadline__await(run__deadline(lab->run), is_off_cpu, &lab->ledger->slots[i]))
			run__abandon(lab->run, VERDICT_BROKEN,
				     "a parked stream is not seen asleep");
	}
}

struct perf_event_attr lab__counter(struct lab *lab)
{
	struct perf_event_attr attr;

	if (event__describe(lab->fields.carrier->event, &attr))
		run__abandon(lab->run, VERDICT_BROKEN, "the tracepoint has gone");
	attr.sample_type = 0;
	attr.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING |
			   PERF_FORMAT_ID | (machine__counts_loss() ? ABI_FORMAT_LOST : 0);
	return attr;
}

int lab__open_event(struct lab *lab, struct perf_event_attr attr, u32 tid, int group)
{
	bool enabled = !attr.disabled;
	int fd;

	attr.disabled = 1;
	fd = (int)lab__must(
		lab, "perf_event_open",
		syscall(SYS_perf_event_open, &attr, tid, -1, group, PERF_FLAG_FD_CLOEXEC));
	if (attr.type == PERF_TYPE_TRACEPOINT && attr.config == lab__counter(lab).config)
		lab__ioctl(lab, fd, SET_FILTER, carrier__filter(lab->fields.carrier, lab->ledger));
	if (enabled)
		lab__ioctl(lab, fd, ENABLE, 0);
	return fd;
}

struct reading lab__read(struct lab *lab, int fd)
{
	struct reading reading = {};

	lab__must(lab, "read", read(fd, &reading, sizeof(reading)));
	return reading;
}
