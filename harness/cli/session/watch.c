// SPDX-License-Identifier: GPL-2.0-only
#include "cli/session/watch.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"

static int command_output = STDOUT_FILENO;

void watch__hand_over_output(const char *dir, const char *shared)
{
	static const char *const names[] = { EVIDENCE_STDOUT, EVIDENCE_STDERR };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		char *from __free = xasprintf("%s/%s", dir, names[i]);
		char *to __free = xasprintf("%s/%s", shared, names[i]);

		dir__copy(from, to);
		unlink(from);
	}
}

void watch__yield_output(const struct outputs *outputs, bool has_recording)
{
	vec_for_each(output, &outputs->files) {
		if (streq(output->path, "-") && !has_recording)
			return;
	}
	fflush(stdout);
	command_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	dup2(STDERR_FILENO, STDOUT_FILENO);
}

static void print_file(const char *shared, const char *name, int to)
{
	char *path __free = xasprintf("%s/%s", shared, name), block[1 << 16];
	int from __close = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
	ssize_t got;

	while ((got = read(from, block, sizeof(block))) > 0 &&
	       !file__write_all(to, block, (size_t)got))
		;
	unlink(path);
}

void watch__print_output(const char *shared)
{
	fflush(stdout);
	print_file(shared, EVIDENCE_STDOUT, command_output);
	print_file(shared, EVIDENCE_STDERR, STDERR_FILENO);
}
