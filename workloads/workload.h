/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A workload causes stamped events and notes each in the ledger, which is all
 * that it knows of the harness. Threads, pinning, parking and orders are
 * handled for it: a new workload is one file with a burst() function.
 */
#ifndef WORKLOADS_WORKLOAD_H
#define WORKLOADS_WORKLOAD_H

#include "evidence/carriers/carrier.h"

struct workload {
	const char *name;
	const char *summary;
	bool runs_guests;  /* it has the carriers that need a guest, and not the others */
	u32 syscall;	   /* the call that it makes, in which stamps can travel */
	bool writes;	   /* that call is the write() of stream__stamp_write() */
	bool short_lived;  /* its stamps come from tasks born after it was ready */
	bool pinned;	   /* whatever the scenario says */
	bool needs_folder; /* it writes files and observations into workload__folder */
	const char *lack;  /* why it cannot run on this kind of machine */
	/* Optional: once, before any stream exists. */
	void (*prepare)(struct ledger *ledger);
	/* Optional: in each stream, before it is ready. */
	void (*start)(struct stream *stream);

	/* Emits exactly that many events. */
	void (*burst)(struct stream *stream, u64 events);
	/* Optional: emits one event with no other stream's help. The default is stream__stamp(). */
	void (*single)(struct stream *stream);
};

DECLARE_REGISTRY(workload);

/* Where it may keep files: the folder of the evidence, if there is one. */
extern const char *workload__folder;
/* Where it writes its libraries, if not there; or NULL. */
extern const char *workload__libraries;

const struct workload *workload__find(const char *name);
/* Starts the streams, and returns when all have ended: true if they were told to exec. */
bool workload__serve(const struct workload *workload, struct ledger *ledger);
/* Leaves the reason in the ledger, with errno's text if it is set, and exits. */
_Noreturn void workload__give_up(struct ledger *ledger, const char *what);
/* The same with the last error, unless err is 0. */
void workload__check(struct ledger *ledger, int err);

/* Emits the stream's next event, and notes it. */
void stream__stamp(struct stream *stream);
/* The same, along with one byte that is written to fd. */
void stream__stamp_write(struct stream *stream, int fd);
/* Emits that many events, one after another. */
void stream__flood(struct stream *stream, u64 events);

#endif
