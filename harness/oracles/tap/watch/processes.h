/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The processes of a watched command that are, or may become, recorders: each perf that was told
 * to sample, and whatever opens an event.
 */
#ifndef WATCH_PROCESSES_H
#define WATCH_PROCESSES_H

#include "oracles/tap/events.h"
#include "oracles/tap/watch/output.h"

struct watch_process {
	pid_t pid;
	char *program;
	struct strv words;
	bool is_perf;
	struct tap_events events; /* until it has mapped a ring, and on if it is not the first to */
	bool has_ring, sees_whole_cpus;
	struct watch_output *output; /* of any but the first that has a ring; the caller's */

	bool ended;
	int status, child_status;
	struct launch launch;
};

struct watch_processes {
	bool (*is_perf)(const char *program, const struct strv *words);
	VEC(struct watch_process *) all;
};

/* The one with that id that has not ended; NULL if it has done nothing of note. */
struct watch_process *watch_processes__find(const struct watch_processes *list, pid_t pid);
/* The same, but it is added if need be. */
struct watch_process *watch_processes__get(struct watch_processes *list, pid_t pid);
void watch_processes__see_exec(struct watch_processes *list, pid_t pid);
/* Whether a recorder has started the process or records it, or one of its ancestors. */
bool watch_processes__is_program(const struct watch_processes *list, pid_t pid);
void watch_processes__free(struct watch_processes *list);

/* Returns whether the call mapped a ring. */
bool watch_process__see_call(struct watch_process *process, const struct call *call);
void watch_process__see_signal(struct watch_process *process, const siginfo_t *signal);
/* Whether it had a ring, or is a perf that failed before it had. */
bool watch_process__is_recorder(const struct watch_process *process);

#endif
