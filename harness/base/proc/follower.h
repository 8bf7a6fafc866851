/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Follows a command with ptrace to its end, and shows each system call and signal while the
 * thread is stopped at it. That is every process of the command, until it is let go. Signals and
 * job control work as they do untraced.
 */
#ifndef PROC_FOLLOWER_H
#define PROC_FOLLOWER_H

#include "base/proc/call.h"
#include "base/proc/child.h"

#define FOLLOWER_TICK_MS 20

struct follower {
	/* At a process's first stop, and after follower__ask_again(). False lets it go, for good.
	 */
	bool (*is_wanted)(void *context, pid_t pid);
	/* As each call begins and returns. False lets that thread go, for good. */
	bool (*at_call)(void *context, pid_t pid, const struct call *call);
	/* Before a signal is delivered. */
	void (*at_signal)(void *context, pid_t pid, const siginfo_t *signal);
	void (*at_exec)(void *context, pid_t pid);
	void (*at_end)(void *context, pid_t tid, int status);
	void (*at_tick)(void *context);
	void *context;

	unsigned int awaited; /* processes that must end too; the caller counts them */
	pid_t held;
	VEC(struct followed) threads;
};

/* Returns when a child, which need not have been spawned as traced, and all awaited have ended. */
void follower__run(struct follower *follower, struct child *child);
/* A process that is no longer wanted is let go at its next stop, before it can call anything. */
void follower__ask_again(struct follower *follower);
/* Each thread of that process stays at its next stop; 0 ends that. Only a tracer can tell. */
void follower__hold(struct follower *follower, pid_t pid);

#endif
