// SPDX-License-Identifier: GPL-2.0-only
#include "base/proc/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/tasks.h"

static const int interrupts[] = { SIGINT, SIGTERM, SIGHUP };
static volatile sig_atomic_t caught;
static char *scratch;
static pid_t scratch_owner;

static void handle_interrupts(void (*handler)(int))
{
	const struct sigaction action = { .sa_handler = handler };

	for (size_t i = 0; i < ARRAY_SIZE(interrupts); i++) {
		struct sigaction before;

		/* nohup means it. A shell ignores SIGINT in every background job, which means
		 * nothing. */
		if (interrupts[i] != SIGHUP || sigaction(SIGHUP, NULL, &before) ||
		    before.sa_handler != SIG_IGN)
			sigaction(interrupts[i], &action, NULL);
	}
}

static void note_interrupt(int signal)
{
	caught = signal;
}

void supervisor__catch_interrupts(void)
{
	handle_interrupts(note_interrupt);
}

int supervisor__interrupted(void)
{
	return caught;
}

/* Out of reach of what is aimed at the harness: at its process group, or at its name. */
static void stand_apart(void)
{
	setpgid(0, 0);
	prctl(PR_SET_NAME, "pt-supervisor");
	handle_interrupts(SIG_IGN);
}

/* Orphans fall to us, the subreaper, so killing our children until none is left gets all. */
static bool descendants_ended(void *unused)
{
	pid_list children = {};
	pid_t reaped;

	while ((reaped = waitpid(-1, NULL, WNOHANG | __WALL)) > 0)
		;
	if (reaped < 0)
		return true;
	tasks__children(getpid(), &children);
	vec_for_each(child, &children)
		kill(*child, SIGKILL);
	free(children.at);
	return false;
}

static int keep_watch(const struct supervised_job *supervised, int caller)
{
	struct pollfd ends[2] = { { .events = POLLIN }, { .fd = caller, .events = POLLIN } };
	pid_t body;
	int status;

	if (prctl(PR_SET_CHILD_SUBREAPER, 1))
		return -errno;
	body = fork();
	if (!body) {
		close(caller);
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		prctl(PR_SET_NAME, "pt-case");
		handle_interrupts(SIG_DFL);
		_exit(supervised->body(supervised->context));
	}
	if (body < 0 || (ends[0].fd = (int)syscall(SYS_pidfd_open, body, 0)) < 0)
		return -errno;
	if (!deadline__poll(supervised->deadline, ends, 2))
		return -ETIMEDOUT;
	if (!ends[0].revents)
		return -EINTR;
	return waitpid(body, &status, 0) == body ? status : -errno;
}

int supervisor__begin(const struct supervised_job *supervised, struct watch *watch)
{
	int line[2], result;

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, line))
		return -errno;
	fflush(NULL);
	*watch = (struct watch){ fork(), line[0] };
	if (!watch->supervisor) {
		close(line[0]);
		stand_apart();
		result = keep_watch(supervised, line[1]);
		deadline__await(deadline__in(10), descendants_ended, NULL);
		if (supervised->clean_up)
			supervised->clean_up(supervised->context);
		send(line[1], &result, sizeof(result), MSG_NOSIGNAL);
		_exit(0);
	}
	result = watch->supervisor < 0 ? -errno : 0;
	close(line[1]);
	if (result)
		cleanup_close(&watch->line);
	return result;
}

/* The supervisor keeps the deadline. Hanging up tells it to end the body now. */
static int await_supervisor(struct watch *watch, bool hang_up)
{
	int result = -ECHILD;

	do {
		if (hang_up || caught)
			shutdown(watch->line, SHUT_WR);
	} while (read(watch->line, &result, sizeof(result)) < 0 && errno == EINTR);
	cleanup_close(&watch->line);
	while (waitpid(watch->supervisor, NULL, 0) < 0 && errno == EINTR)
		;
	watch->supervisor = 0;
	return result;
}

void supervisor__dismiss(struct watch *watch)
{
	if (watch->supervisor > 0)
		await_supervisor(watch, true);
}

int supervisor__run(const struct supervised_job *supervised)
{
	struct watch watch = {};
	int err = supervisor__begin(supervised, &watch);

	return err ? err : await_supervisor(&watch, false);
}

static bool scratch_removed(void *unused)
{
	/* A process that is being killed may still add a file. */
	return !dir__remove(scratch) || access(scratch, F_OK);
}

static _Noreturn void sweep_up_after(int owner)
{
	struct pollfd ended = { .fd = STDIN_FILENO, .events = POLLIN };

	stand_apart();
	/* Holding none of the owner's pipes, we keep no reader of them waiting. */
	dup2(owner, STDIN_FILENO);
	closefrom(STDOUT_FILENO);
	poll(&ended, 1, -1);
	deadline__await(deadline__in(10), scratch_removed, NULL);
	_exit(0);
}

static pid_t sweeper;

static void sweep_up_now(void)
{
	if (getpid() != scratch_owner)
		return;
	dir__remove(scratch);
	kill(sweeper, SIGKILL);
	waitpid(sweeper, NULL, 0);
}

const char *supervisor__scratch(void)
{
	int owner __close = -1;

	if (scratch)
		return scratch;
	scratch_owner = getpid();
	owner = (int)syscall(SYS_pidfd_open, scratch_owner, 0);
	if (owner < 0)
		die(EXIT_BROKEN, "pidfd_open: %m; Linux 5.3 or later is needed");
	scratch = dir__temporary();
	if (!scratch)
		die(EXIT_BROKEN,
		    "cannot make a temporary folder: %m; set TMPDIR to a writable one");
	sweeper = fork();
	if (!sweeper)
		sweep_up_after(owner);
	if (sweeper < 0) {
		dir__remove(scratch);
		die(EXIT_BROKEN, "fork: %m");
	}
	atexit(sweep_up_now);
	return scratch;
}
