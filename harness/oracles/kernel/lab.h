/* SPDX-License-Identifier: GPL-2.0-only */
/* What experiments work with: the streams, events on them, and the writing down of measures. */
#ifndef KERNEL_LAB_H
#define KERNEL_LAB_H

#include <linux/perf_event.h>

#include "run/machine/fields.h"
#include "run/run.h"

/* For anything that a sound kernel does at once, however loaded the machine is. */
#define LAB_SECONDS 10

/* Something that an experiment got from the kernel, and the range in which a sound one stays. */
OBSERVATION(measure,
	(const char *, name)	/* one word, for lists of known bugs */
	(const char *, what)	/* a plural, for people */
	(u64, least) (u64, got) (u64, most));

struct lab {
	struct run *run;
	struct ledger *ledger;
	struct fields fields;
	u32 streams;
	u64 rounds; /* the scenario's phases */
};

/* NOLINTNEXTLINE(*macro-paren*): it declares its first argument */
#define for_each_stream(i, lab) for (u32 i = 0; i < (lab)->streams; i++)

struct lab *lab__open(struct run *run);
/* Finishes the evidence, and ends the process. */
_Noreturn void lab__close(struct lab *lab);

void lab__within(struct lab *lab, const char *name, const char *what, u64 least, u64 got, u64 most);
void lab__equal(struct lab *lab, const char *name, const char *what, u64 got, u64 due);
/* Passes on the result of a call. If that is negative, the experiment ends with errno. */
long lab__must(struct lab *lab, const char *call, long result);
#define lab__ioctl(lab, fd, request, argument) \
	lab__must(lab, #request, ioctl(fd, PERF_EVENT_IOC_##request, argument))

/* The stream's next sequence number. */
u64 lab__emitted(const struct lab *lab, u32 stream);
/* Has each stream emit that many events, and waits until they are parked. */
void lab__burst(struct lab *lab, u64 events);
/* Lets one stream run free, or all of them, and returns once events are seen to flow. */
void lab__flow_one(struct lab *lab, u32 stream);
void lab__flow(struct lab *lab);
/* Lets those that run free emit some more, and parks them. */
void lab__park(struct lab *lab);
/* Waits until the parked streams are off their CPUs, so that their events' times stand still. */
void lab__await_sleep(struct lab *lab);

struct reading {
	u64 count, enabled, running, id;
	u64 lost; /* 0 before Linux 6.0 */
};

/* The stamped event, as a counter that gives a whole reading. */
struct perf_event_attr lab__counter(struct lab *lab);
/* Opens an event on a task. The stamped one takes stamps alone, from the start. */
int lab__open_event(struct lab *lab, struct perf_event_attr attr, u32 tid, int group);
struct reading lab__read(struct lab *lab, int fd);

#endif
