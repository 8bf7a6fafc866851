/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * From a plan to evidence. The caller must have a process to itself, under a
 * supervisor, which clears up after it. Any of these may end that process.
 *
 *	run = run__start(plan, setup, dir, noise);
 *	run__phases(run);
 *	run__finish(run);
 */
#ifndef RUN_EXECUTE_H
#define RUN_EXECUTE_H

#include "run/run.h"

/* Starts the workload and the recorder. The folder's evidence has been begun. */
struct run *run__start(const struct plan *plan, const struct setup *setup, const char *dir,
		       bool noise);
/* Stops the recorder, and finishes the evidence. */
void run__finish(struct run *run);

/* For a soak, after the phases: finishes the evidence while the recorder goes on. False if it does
 * not. */
bool run__end_epoch(struct run *run);
/* Replaces the evidence by that of a new epoch, which begins with these observations. */
void run__next_epoch(struct run *run, const struct earlier *earlier, const struct quarter *quarters,
		     size_t count);

/* At the end: observes the clocks, the limit on sampling, and what the kernel has logged. */
void run__read_machine(struct run *run);

#endif
