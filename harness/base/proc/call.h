/* SPDX-License-Identifier: GPL-2.0-only */
/* A system call of a process that is stopped under ptrace. */
#ifndef PROC_CALL_H
#define PROC_CALL_H

#include <signal.h>
#include <sys/types.h>

#include "base/util.h"

/* What waitpid() gives as the signal of such a stop. */
#define SYSCALL_STOP (SIGTRAP | 0x80)

struct call {
	pid_t tid;
	u64 number, args[6];
	bool begun, returned;
	s64 result; /* or a negative errno */
};

/*
 * Brings a thread's latest call up to date with its present stop. False if that is the
 * return of a call whose beginning was not seen, or a call of another ABI than ours.
 */
bool call__update(struct call *call, pid_t tid);
/* Whether it is poll() or one of its kin. */
bool call__waits(u64 number);
/* Copies from the caller's memory, and returns how many bytes it got. */
size_t call__peek(const struct call *call, u64 address, void *to, size_t size);
/* The name in /proc of what one of the caller's descriptors stands for. The caller frees it. */
char *call__descriptor(const struct call *call, int fd);

/* NULL, or a lasting text with the privilege that a program would go without if we traced it. */
const char *program__tracing_lack(const char *program);
/* The same for the program that a call is about to execute, if it is such a call. */
const char *call__tracing_lack(const struct call *call);

#endif
