/* SPDX-License-Identifier: GPL-2.0-only */
/* For the tap: the events that a recorder has opened, and the kernel's count of what each lost. */
#ifndef TAP_EVENTS_H
#define TAP_EVENTS_H

#include <linux/perf_event.h>

#include "base/proc/call.h"
#include "oracles/tap/observations.h"

struct tap_event {
	pid_t owner;
	int fd; /* the owner's */
	int target, cpu;
	struct perf_event_attr attr; /* as far as we know its fields */
	u64 id;			     /* once it writes; 0 if the kernel would not say */
	bool has_ring;
	bool writes; /* to that, or to another's */
	bool closed;
	int held; /* our own descriptor of it; or 0 */
	u64 lost; /* when it was last read */
};

/* Zeroed, it is empty. */
struct tap_events {
	VEC(struct tap_event) list;
	pid_t recorder;
	int pidfd;
	bool was_read, thread_dropped, unreadable;
};

/* True if the recorder is about to read one, for the first time. */
bool tap_events__see_call(struct tap_events *events, const struct call *call);
/* Forgets the events of all other processes, and those that have been closed. */
void tap_events__choose(struct tap_events *events, pid_t recorder);
/* The recorder's open event with that descriptor, or NULL. */
struct tap_event *tap_events__find(struct tap_events *events, int fd);
/* A descriptor of our own for one of the recorder's; -1 with errno set on failure. */
int tap_events__borrow(const struct tap_events *events, int fd);
/* From now on the event writes to a ring. */
void tap_events__see_output(struct tap_events *events, struct tap_event *event);
/* Keeps them open, so that they can be read after a recorder whose end is not followed. */
void tap_events__hold(struct tap_events *events);
/* Whether the kernel counts the loss of each, and that count can be trusted. */
bool tap_events__count_loss(const struct tap_events *events);
/* The sum of those counts, now. */
u64 tap_events__lost(struct tap_events *events);
bool tap_events__targets_are_gone(const struct tap_events *events);
void tap_events__release(struct tap_events *events);
void tap_events__describe(const struct tap_events *events, struct tapping *tapping);
/* Appends each that is recorded to a log. */
void tap_events__log(const struct tap_events *events, int *log);

/* It wakes its reader for every byte, as the events of perf's side-band thread do. */
static inline bool tap_event__is_urgent(const struct tap_event *event)
{
	return event->attr.watermark && event->attr.wakeup_watermark == 1;
}

/*
 * Whether it records what other tasks do. A perf with libbpf listens on every CPU for the names
 * of BPF programs, whatever its target, and that shows no task.
 */
static inline bool tap_event__sees_whole_cpu(const struct tap_event *event)
{
	const struct perf_event_attr *attr = &event->attr;

	return event->target == -1 &&
	       !(attr->type == PERF_TYPE_SOFTWARE && attr->config == PERF_COUNT_SW_DUMMY &&
		 !(attr->mmap | attr->mmap2 | attr->mmap_data | attr->comm | attr->task |
		   attr->context_switch | attr->namespaces));
}

#endif
