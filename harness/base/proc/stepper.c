// SPDX-License-Identifier: GPL-2.0-only
#include "base/proc/stepper.h"

#include <signal.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include "base/clock.h"

#define LOOK_NS 1000000

/* The signal and ptrace event of the next stop, or a negative errno. It reaps no child. */
static int await_stop(const struct stepper *stepper, pid_t tid, const sigset_t *reports)
{
	for (double deadline = deadline__in(30); deadline__ms_left(deadline);) {
		siginfo_t stop = {};

		if (waitid(P_PID, (id_t)tid, &stop, WSTOPPED | WNOHANG | __WALL))
			return -errno;
		if (stop.si_pid)
			return stop.si_status;
		if (sigtimedwait(reports, NULL, &(struct timespec){ .tv_nsec = LOOK_NS }) < 0 &&
		    !stepper->at_wait(stepper->context))
			break;
	}
	return -ETIMEDOUT;
}

int stepper__run(const struct stepper *stepper, pid_t tid)
{
	sigset_t reports, before;
	int stop;

	if (ptrace(PTRACE_SEIZE, tid, NULL, (long)PTRACE_O_TRACEEXIT) ||
	    ptrace(PTRACE_INTERRUPT, tid, NULL, NULL))
		return -errno;
	sigemptyset(&reports);
	sigaddset(&reports, SIGCHLD);
	pthread_sigmask(SIG_BLOCK, &reports, &before);
	while ((stop = await_stop(stepper, tid, &reports)) >= 0) {
		int event = stop >> 8;

		/* At any other stop a step's SIGTRAP may be on its way, and would kill it. */
		if (event == PTRACE_EVENT_EXIT ||
		    (stop == SIGTRAP && !stepper->at_step(stepper->context))) {
			ptrace(PTRACE_DETACH, tid, NULL, NULL);
			break;
		}
		ptrace(PTRACE_SINGLESTEP, tid, NULL, event || stop == SIGTRAP ? 0L : (long)stop);
	}
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return MIN(stop, 0);
}
