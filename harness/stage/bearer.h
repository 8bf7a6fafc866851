/* SPDX-License-Identifier: GPL-2.0-only */
/* The perf event that bears each carrier's stamps, and the harness's own counter of it. */
#ifndef STAGE_BEARER_H
#define STAGE_BEARER_H

#include <sys/types.h>

#include "ledger/ledger.h"

struct bearer {
	const char *carrier; /* its name in scenarios */
	const char *event;
	bool tracepoint;
	/* The tracepoint's fields that hold the words of stamp__read(), in order. */
	struct {
		const char *name;
		u32 words;
	} fields[2];
};

/*
 * Events that our workloads never cause, to fill a group with. perf splits a
 * group of tracepoints and software events, so there is one of each kind.
 */
#define SILENT_TRACEPOINT "sched:sched_kthread_stop"
#define SILENT_SOFTWARE_EVENT "alignment-faults:u"

const struct bearer *bearer__of(enum carrier carrier);
/* -1 for an unknown name. */
int bearer__carrier(const char *name);
/* A tracepoint filter that lets only stamps through, or NULL if none is needed. */
const char *bearer__filter(const struct ledger *ledger);

/* A tracepoint's id, from "system:event"; or a negative errno. */
long tracefs__id(const char *event);

/* Opens a counter of a carrier's event, or of the tracepoint "event"; or a negative errno. */
int bearer__open(const char *event, pid_t pid, int cpu, const char *filter);
/* Whether a BPF program sits on a tracepoint, from where it can swallow events uncounted. */
bool bearer__has_bpf(int fd);

#endif
