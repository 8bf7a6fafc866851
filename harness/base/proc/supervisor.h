/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The supervisor makes sure that nothing outlives its job. It is a process apart,
 * so it does its work even when the harness is killed with SIGKILL.
 */
#ifndef PROC_SUPERVISOR_H
#define PROC_SUPERVISOR_H

#include <sys/types.h>

#include "base/util.h"

struct supervised_job {
	int (*body)(void *context); /* runs in a new process; returns its exit code */
	void *context;
	double deadline;
	void (*clean_up)(void *context); /* optional: runs once they are all gone */
};

/*
 * Runs the body, and then ends every process that descends from it. That also
 * happens at the deadline, and when the caller dies. Returns the body's wait
 * status, -ETIMEDOUT, -EINTR after supervisor__catch_interrupts(), or a negative errno.
 */
int supervisor__run(const struct supervised_job *supervised);

struct watch {
	pid_t supervisor;
	int line;
};

/* The same in the background, until supervisor__dismiss() or the caller's death. */
int supervisor__begin(const struct supervised_job *supervised, struct watch *watch);
void supervisor__dismiss(struct watch *watch);

/*
 * A temporary folder that is removed, with all in it, as soon as the calling
 * process ends, however it ends. The same one at each call. Exits if it cannot be made.
 */
const char *supervisor__scratch(void);

/* From now on SIGINT, SIGTERM and, unless it is ignored, SIGHUP only cut supervisor__run() and
 * poll() short. */
void supervisor__catch_interrupts(void);
/* The signal that was caught, or 0. */
int supervisor__interrupted(void);

#endif
