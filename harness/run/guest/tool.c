// SPDX-License-Identifier: GPL-2.0-only
#include "run/guest/tool.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/supervisor.h"

/* Enough for a kernel package over a slow line. */
#define TOOL_SECONDS 1800
#define STDERR_LIMIT (1 << 20)

/* Signals are let in only during ppoll(), so none slips in between the look and the sleep. */
int tool__await(int fd, double deadline)
{
	struct pollfd wanted = { .fd = fd, .events = POLLIN };
	sigset_t all, usual;
	int ready = -1;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &usual);
	while (ready <= 0 && !supervisor__interrupted()) {
		long ms = deadline__ms_left(deadline);
		struct timespec left = { .tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000 };

		ready = ppoll(&wanted, 1, &left, &usual);
		if (!ms)
			break;
	}
	sigprocmask(SIG_SETMASK, &usual, NULL);
	if (supervisor__interrupted())
		return -EINTR;
	return ready > 0 ? 0 : -ETIMEDOUT;
}

char *tool__last_words(const char *errors, int status)
{
	char *copy __free = xstrdup(errors ? errors : "");
	const char *newline;

	text__trim(copy);
	if (!*copy)
		return child__describe(status);
	newline = strrchr(copy, '\n');
	return text__printable(newline ? newline + 1 : copy);
}

/* Messages begin with prefix. */
static int run(struct spawn *spawn, const char *output, const char *prefix)
{
	int errors __close = memfd_create("stderr", MFD_CLOEXEC);
	int out __close =
		open(output ? output : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	char *path __free = xasprintf("/proc/self/fd/%d", errors);
	char *text __free = NULL, *line __free = NULL;
	const char *program = spawn->argv.at[0];
	struct child child = {};
	int err;

	if (errors < 0 || out < 0)
		return fail(-EIO, "cannot keep the output of %s: %m", program);
	spawn->out = out;
	spawn->err = errors;
	err = child__spawn(&child, spawn);
	if (err)
		return fail(-EINVAL, "cannot run %s: %s", program, strerror(-err));
	err = tool__await(child.pidfd, deadline__in(TOOL_SECONDS));
	child__wait(&child, 0);
	child__kill(&child);
	if (err)
		return fail(err, "%s did not finish: %s", program, strerror(-err));
	if (!child.status)
		return 0;
	text = file__read(path, STDERR_LIMIT, NULL);
	line = tool__last_words(text, child.status);
	return fail(-EINVAL, "%s%s", prefix, line);
}

int tool__run(const char *const *argv, const char *output)
{
	char *prefix __free = xasprintf("%s failed: ", argv[0]);
	struct spawn spawn __spawn = {};

	strv__extend(&spawn.argv, (char *const *)argv);
	return run(&spawn, output, prefix);
}

int tool__run_script(const char *script, const struct strv *arguments, const char *dir,
		     const char *output)
{
	const char *bash[] = { "bash", "-c", script, "script", NULL };
	struct spawn spawn __spawn = { .dir = dir };

	strv__extend(&spawn.argv, (char *const *)bash);
	strv__extend(&spawn.argv, arguments->at);
	return run(&spawn, output, "");
}
