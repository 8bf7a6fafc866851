/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * An adapter knows one recorder: its command line, its habits, and how its
 * output becomes evidence. Starting, pacing and stopping are the stage's work.
 *
 * A command line is a template. These stand for one or more words:
 *   {perf} {events} {target} {pid} {workload} {output} {control} {event} {syscall} {run}
 */
#ifndef RECORDER_RECORDER_H
#define RECORDER_RECORDER_H

#include "check/judge.h"
#include "stage/stage.h"

/* A scenario, worked out for one recorder before anything runs. */
struct plan {
	const struct scenario *scenario;
	const struct perf_tool *perf;
	const struct recorder *recorder;
	struct strv command; /* the template */
	struct strv options; /* as perf_options__parse() gives them */
	bool is_perf;	     /* the command runs the perf under test */
	struct habits habits;
	struct history history; /* what is known beforehand */
	struct strv facts;
	struct strv features; /* that perf must have been built with */
};

struct recorder {
	const char *name; /* a scenario's "tool" */
	bool is_perf;
	unsigned int carriers; /* 1 << enum carrier for each that it can show; 0 for all */
	bool needs_kvm_exits; /* the tracepoints kvm_entry and kvm_exit, which some hosts never fire
			       */
	const char *select;   /* its default event arguments */
	const char *output_name; /* of the file {output}; NULL for perf.data */
	/* Its command line for a scenario that has none of its own. The caller frees it. */
	char *(*command)(const struct scenario *scenario, const struct perf_tool *perf);
	/* Adds to the plan. NULL, or a lasting text that says why this cannot be judged. */
	const char *(*plan)(struct plan *plan);
	/* Adds the words of {events}. Optional: by default, recorder__select()'s. */
	void (*events)(const struct stage *stage, const struct plan *plan, struct strv *words);
	/* Optional: adds to ending.log the messages that it prints elsewhere. */
	void (*add_to_log)(struct stage *stage);
	/* Feeds all of its output to the judge. */
	void (*collect)(struct stage *stage, const struct plan *plan, struct judge *judge);
};

DECLARE_REGISTRY(recorder);

const struct recorder *recorder__find(const char *name);
/* The adapter that a user's command line calls for; and which word names perf, or -1. */
const struct recorder *recorder__recognise(const struct strv *command, int *perf_word);

/* Fills a zeroed plan. NULL, or a lasting text that says why this cannot be judged. */
const char *plan__make(struct plan *plan, const struct recorder *recorder,
		       const struct scenario *scenario, const struct perf_tool *perf);
void plan__free(struct plan *plan);
bool plan__mentions(const struct plan *plan, const char *text);
/* Fills the template in, as the recorder's argv. */
void plan__expand(const struct plan *plan, struct stage *stage);

/* Adds the scenario's event arguments, with "event" for {event}. */
void recorder__select(const struct stage *stage, const struct plan *plan, const char *event,
		      struct strv *words);
/* "BEFORE OPTIONS -m RING AFTER", for an adapter's command(). */
char *recorder__command(const struct scenario *scenario, const char *before, const char *after);

#endif
