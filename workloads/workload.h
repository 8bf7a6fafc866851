/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A workload causes stamped events and notes each in the ledger, which is all
 * that it knows of the harness. Threads, pinning, parking and orders are
 * handled for it: a new workload is one file with a burst() function.
 */
#ifndef WORKLOADS_WORKLOAD_H
#define WORKLOADS_WORKLOAD_H

#include "ledger/stamp.h"

struct stream {
	struct ledger *ledger;
	struct ledger_slot *slot;
	u32 index;
	u32 tid;     /* of the task that is stamping */
	void *state; /* the workload's own */
};

struct workload {
	const char *name;
	const char *summary;
	unsigned int
		carriers; /* 1 << enum carrier, for each that it has; the lowest is its default */
	u32 syscall;	  /* the call that carries its stamps */
	bool short_lived; /* its stamps come from tasks born after it was ready */
	/* Optional: once, before any stream exists. */
	void (*prepare)(struct ledger *ledger);
	/* Optional: in each stream's own task, before it first parks. */
	void (*start)(struct stream *stream);
	/* Emits exactly that many events. */
	void (*burst)(struct stream *stream, u64 events);
	/* Optional: emits one event with no other stream's help. The default is stream__stamp(). */
	void (*single)(struct stream *stream);
};

DECLARE_REGISTRY(workload);

const struct workload *workload__find(const char *name);
/* Starts the streams, and returns when all have ended: true if they were told to exec. */
bool workload__serve(const struct workload *workload, struct ledger *ledger);
/* Leaves the reason in the ledger, with errno's text if it is set, and exits. */
_Noreturn void workload__give_up(struct ledger *ledger, const char *what);

/* Emits the stream's next event through a system call or a page fault, and notes it. */
void stream__stamp(struct stream *stream);
/* Writes one byte to fd, and emits the stream's next event with it. Returns what write() did. */
long stream__stamp_write(struct stream *stream, int fd);
/* Maps the region in which CARRIER_FAULT faults. */
void stream__map_region(struct ledger *ledger);

#endif
