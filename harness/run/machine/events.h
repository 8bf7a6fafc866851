/* SPDX-License-Identifier: GPL-2.0-only */
/* The perf events that the harness opens itself: its witness, and its probes. */
#ifndef MACHINE_EVENTS_H
#define MACHINE_EVENTS_H

#include <linux/perf_event.h>
#include <sys/types.h>

#include "evidence/carriers/carrier.h"

/*
 * Events that our workloads never cause, to fill a group with. A recorder may split a
 * group of tracepoints and software events, so there is one of each kind.
 */
#define SILENT_TRACEPOINT "sched:sched_kthread_stop"
#define SILENT_SOFTWARE_EVENT "alignment-faults:u"

/* A file of a tracepoint's, from "system:event", for the caller to free; or NULL with errno set. */
char *tracefs__read(const char *event, const char *file);
/* These take a tracepoint, or any other name for page faults, and fail with a negative errno. */
int event__describe(const char *event, struct perf_event_attr *attr);
/* Opens a counter, which asks for the same privilege as a recording does. */
int event__count(const char *event, pid_t pid, int cpu, const char *filter);
/* Whether this user can open an event that has this flag of perf_event_attr. */
bool event__takes_flag(const char *flag);
/* Opens a counter on the cgroup of this folder, and closes it. Returns 0 or a negative errno. */
int event__try_cgroup(const char *folder);
/* Whether a BPF program sits on a tracepoint, from where it can swallow events uncounted. */
bool event__has_bpf(int fd);
/* NULL if this user can record the event. Otherwise a lasting text with the cause and the cure. */
const char *event__lack(const char *event);
/* run/machine/pmu.c: the same for sampling cycles. */
const char *pmu__lack(void);

/*
 * run/machine/prove.c: emits a few stamps, and reads them back from a ring of our own.
 * NULL if all came through; otherwise a text like event__lack()'s.
 */
const char *carrier__prove(const struct carrier *carrier);

#endif
