// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "reference/parts.h"

static void launch(struct target *target, char *const *command)
{
	int gate[2];
	char nothing;

	target->child = pipe2(gate, O_CLOEXEC) ? -1 : fork();
	if (target->child < 0)
		die(EXIT_FINDING, "cannot start %s: %s", command[0], strerror(errno));
	if (!target->child) {
		close(gate[1]);
		/* The end of the pipe, with no byte, means that the recorder has given up. */
		if (read(gate[0], &nothing, 1) == 1) {
			execvp(command[0], command);
			complain("cannot run %s: %s", command[0], strerror(errno));
		}
		_exit(EXIT_FINDING);
	}
	close(gate[0]);
	target->gate = gate[1];
	*vec_push(&target->threads) = target->child;
}

void target__find(struct target *target, const struct reference_options *options)
{
	char *list __free = xstrdup(options->pids ? options->pids : "");
	u64 pid;

	if (options->command.len) {
		launch(target, options->command.at);
		return;
	}
	for (char *rest = list; rest;) {
		const char *word = strsep(&rest, ",");

		if (!text__to_u64(word, &pid) || !pid || pid > INT_MAX)
			die(EXIT_USAGE, "'%s' is not a process id", text__printable(word));
		*vec_push(&target->processes) = (pid_t)pid;
		tasks__threads((pid_t)pid, &target->threads);
	}
}

void target__release(struct target *target)
{
	if (target->child && (write(target->gate, "", 1) != 1 || close(target->gate)))
		die(EXIT_FINDING, "cannot release the command: %s", strerror(errno));
}

void target__finish(struct target *target)
{
	if (!target->child)
		return;
	kill(target->child, SIGTERM);
	waitpid(target->child, NULL, 0);
}
