/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs a thread one instruction at a time, with ptrace. */
#ifndef PROC_STEPPER_H
#define PROC_STEPPER_H

#include <sys/types.h>

#include "base/util.h"

struct stepper {
	/* After each instruction, while the thread is stopped. False lets it go. */
	bool (*at_step)(void *context);
	/* Again and again while an instruction lasts, as a call that sleeps does. False gives up.
	 */
	bool (*at_wait)(void *context);
	void *context;
};

/*
 * Returns 0 once the thread has been let go, or exits. After an error, which is -ETIMEDOUT if
 * an instruction did not end, it is fit only to be killed.
 */
int stepper__run(const struct stepper *stepper, pid_t tid);

#endif
