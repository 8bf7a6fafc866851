// SPDX-License-Identifier: GPL-2.0-only
#include "base/proc/call.h"

#include <limits.h>
#include <linux/audit.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/text.h"

bool call__update(struct call *call, pid_t tid)
{
	struct __ptrace_syscall_info info = {};

	ptrace(PTRACE_GET_SYSCALL_INFO, tid, sizeof(info), &info);
	if (info.op == PTRACE_SYSCALL_INFO_EXIT && call->begun && !call->returned) {
		call->returned = true;
		call->result = info.exit.rval;
		return true;
	}
	*call = (struct call){ tid };
	if (info.op != PTRACE_SYSCALL_INFO_ENTRY || !(info.arch & __AUDIT_ARCH_64BIT))
		return false;
	call->begun = true;
	call->number = info.entry.nr;
	memcpy(call->args, info.entry.args, sizeof(call->args));
	return true;
}

bool call__waits(u64 number)
{
	static const u64 calls[] = {
		SYS_ppoll,	  SYS_pselect6, SYS_epoll_pwait,
#ifdef SYS_poll
		SYS_poll,	  SYS_select,	SYS_epoll_wait,
#endif
#ifdef SYS_epoll_pwait2
		SYS_epoll_pwait2,
#endif
	};

	for (size_t i = 0; i < ARRAY_SIZE(calls); i++) {
		if (number == calls[i])
			return true;
	}
	return false;
}

size_t call__peek(const struct call *call, u64 address, void *to, size_t size)
{
	const struct iovec ours = { to, size }, theirs = { (void *)address, size };
	ssize_t got = process_vm_readv(call->tid, &ours, 1, &theirs, 1, 0);

	return got > 0 ? (size_t)got : 0;
}

char *call__descriptor(const struct call *call, int fd)
{
	return xasprintf("/proc/%d/fd/%d", call->tid, fd);
}

const char *program__tracing_lack(const char *program)
{
	struct stat status;

	if (!geteuid() || !program || stat(program, &status))
		return NULL;
	if (status.st_mode & S_ISUID && status.st_uid != geteuid())
		return text__keepf(
			"%s runs as another user, whose rings we cannot tap; run perftorture itself as that user, as in 'sudo perftorture watch -- perf ...'",
			program);
	if (getxattr(program, "security.capability", NULL, 0) > 0 ||
	    (status.st_mode & S_ISGID && status.st_gid != getegid()))
		return text__keepf(
			"%s has privileges of its own, which it would lose if we followed it; run 'sudo perftorture watch'",
			program);
	return NULL;
}

const char *call__tracing_lack(const struct call *call)
{
	char name[PATH_MAX] = "", *path __free = NULL;

	if (call->returned || call->number != SYS_execve)
		return NULL;
	call__peek(call, call->args[0], name, sizeof(name) - 1);
	path = *name == '/' ? xstrdup(name) : xasprintf("/proc/%d/cwd/%s", call->tid, name);
	return program__tracing_lack(path);
}
