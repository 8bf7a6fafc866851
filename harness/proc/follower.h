/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Follows a command with ptrace to its end, and shows each system call and signal while the
 * thread is stopped at it. At first that is every process of the command; once one has been
 * chosen, it is that one's threads alone. Signals and job control work as they do untraced.
 */
#ifndef PROC_FOLLOWER_H
#define PROC_FOLLOWER_H

#include "proc/call.h"
#include "proc/child.h"

#define FOLLOWER_TICK_MS 20

struct follower {
	/* As each call begins and returns. False lets that thread go, for good. */
	bool (*at_call)(void *context, const struct call *call);
	/* Before a signal is delivered. */
	void (*at_signal)(void *context, const siginfo_t *signal);
	/* The chosen process has ended, with this status. */
	void (*at_end)(void *context, int status);
	void (*at_tick)(void *context);
	void *context;

	pid_t chosen;
	bool holding;
	VEC(struct followed) threads;
};

/* Returns when a child that was spawned as traced has ended, and the chosen process too. */
void follower__run(struct follower *follower, struct child *child);
/* Every other process is let go at its next stop, before it can call anything. */
void follower__choose(struct follower *follower, pid_t pid);
/* While held, each thread stays at its next stop. Nothing but a tracer can tell. */
void follower__hold(struct follower *follower, bool held);

#endif
