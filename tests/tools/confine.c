// SPDX-License-Identifier: GPL-2.0-only
/*
 * confine COMMAND...: runs a command that may go astray. It sees no process but its own, and can
 * neither open an event on a whole CPU nor load a BPF program.
 */
#include <errno.h>
#include <linux/filter.h>
#include <linux/perf_event.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/text.h"

#define LOAD(offset) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, (u32)(offset))
/* The low half of an argument. */
#define ARGUMENT(n) (offsetof(struct seccomp_data, args[n]) + (BYTE_ORDER == BIG_ENDIAN ? 4 : 0))

int main(int argc, char **argv)
{
	struct sock_filter code[] = {
		LOAD(offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_bpf, 5, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 5),
		LOAD(ARGUMENT(1)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, UINT32_MAX, 2, 0),
		LOAD(ARGUMENT(4)),
		BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PERF_FLAG_PID_CGROUP, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct strv command = {};

	if (argc < 2)
		die(EXIT_USAGE, "usage: confine COMMAND...");
	if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
		  &(struct sock_fprog){ ARRAY_SIZE(code), code }))
		die(EXIT_BROKEN, "cannot set a filter, which needs root: %s", strerror(errno));
	/* The shell is there to reap orphans, and the session keeps a signal to a group inside. */
	strv__split(
		&command,
		"unshare --pid --fork --kill-child --mount-proc setsid sh -c '\"$@\"; exit' sh");
	strv__extend(&command, argv + 1);
	execvp(command.at[0], command.at);
	die(EXIT_BROKEN, "cannot run unshare: %s", strerror(errno));
}
