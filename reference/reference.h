/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The reference recorder: a small recorder on libperf that is meant to be
 * plainly correct, and to be read as a model. It prints the line protocol of
 * docs/recorders.md. Read it in this order:
 *
 *   record.c    the loop: when to read, when to answer, how to end
 *   events.c    opening events on threads that may die meanwhile; lost counts
 *   lines.c     the kernel's records as lines
 *   target.c    finding or launching what is to be recorded
 *   defects.c   all that it does wrong on request; no part of the model
 */
#ifndef REFERENCE_REFERENCE_H
#define REFERENCE_REFERENCE_H

#include "base/text.h"

struct reference_options {
	const char *event;   /* "page-faults", or a tracepoint as "system:name" */
	struct strv fields;  /* of the tracepoint, to be printed */
	const char *filter;  /* of the tracepoint */
	const char *pids;    /* processes to attach to, between commas; or */
	struct strv command; /* one to launch */
	const char *output;  /* "-" for standard output */
	const char *control; /* "fd:R,W" */
	u64 pages, period;
	bool group;	/* the event is a member, under a leader that only counts */
	bool overwrite; /* rings keep the newest records, and are read only for a snapshot */
	bool series;	/* SIGUSR2 finishes the file, and starts the next */
	bool raw_clock, disabled, no_inherit;
	bool no_totals; /* for kernels before 6.0, which keep no lost count for each event */
	const char *defect;
};

/* NULL, or why this build has no reference recorder. */
const char *reference__lack(void);
/* Adds the names of its defects. */
void reference__defects(struct strv *names);
/* Records until it is told to stop or the target has gone. Exits with a message on any error. */
void reference__record(struct reference_options *options);

#endif
