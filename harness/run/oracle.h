/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * An oracle is one way of knowing the right answer that shares no code with the tool under test.
 * Each is a folder under oracles/ that registers one of these tables. Every hook is optional.
 *
 * The hooks of the run only write evidence. A run has a process to itself, so they may keep their
 * state in static variables. The hooks that judge only read evidence: they start no process, ask
 * nothing of the machine, and may run years later on another one.
 */
#ifndef RUN_ORACLE_H
#define RUN_ORACLE_H

#include <sys/types.h>

#include "base/util.h"

struct decoding;
struct judge;
struct like_samples;
struct perfdata_record;
struct plan;
struct record;
struct run;
struct source;

struct oracle {
	const char *name, *summary;
	/* perf's, between spaces: those whose right answer it knows, and those that it only sweeps.
	 */
	const char *commands, *sweeps;

	/* Planning. */

	/* Before the recorder's command line is made. */
	void (*prepare)(struct plan *plan);
	/* After that: adds its needs. Fails if it cannot judge this. */
	int (*plan)(struct plan *plan);

	/* Running, in this order. */

	void (*before_start)(struct run *run); /* run->spawn is about to become the recorder */
	void (*started)(struct run *run);      /* it has, and is traced no longer */
	void (*ready)(struct run *run);	       /* it records, and no event has been emitted */
	void (*caught_up)(struct run *run);    /* for the first time */
	void (*before_stop)(struct run *run);  /* it is about to be given a cause to stop */
	void (*ended)(struct run *run);	       /* it has, or was killed */
	/* For each file of its output, the so-manyth source: the time to have readers run on it. */
	void (*read)(struct run *run, const struct source *source, u64 index);
	/* Under watch, in place of those: before and after perf record attaches to a process. */
	void (*attach)(struct run *run, pid_t pid, bool is_done);

	/* Judging, in this order. The state starts out zeroed. */

	size_t state_size;
	/* False leaves out all that follows. Without it, that runs if a recorder ran on a workload.
	 */
	bool (*begin)(void *state, struct judge *judge);
	/* Each record of the recorder's output, in whatever format that is. */
	void (*feed)(void *state, const struct record *record);
	/*
	 * A shortcut through a flood, if it is the only oracle that is fed. Returns how many of
	 * them it has taken, and may lower their count; the others then come to the hook above.
	 */
	size_t (*feed_alike)(void *state, struct like_samples *samples);
	/* Each record of a perf.data as it is stored, and the end of each source. */
	void (*feed_raw)(void *state, const struct decoding *file,
			 const struct perfdata_record *record);
	void (*end_file)(void *state, const struct decoding *file);
	/* Adds findings to judge->result. One that knew the right answer also sets its "judged". */
	void (*judge)(void *state, struct judge *judge);
	/* The same, once every oracle has judged: for what depends on the others. */
	void (*review)(void *state, struct judge *judge);
	void (*release)(void *state);
};

DECLARE_REGISTRY(oracle);

/* Calls that hook of every oracle that has it. */
#define oracles__call(hook, ...)                        \
	for_each_registered(oracle, each_oracle) {      \
		if (each_oracle->hook)                  \
			each_oracle->hook(__VA_ARGS__); \
	}

#endif
