// SPDX-License-Identifier: GPL-2.0-only
/*
 * A limit on file size stands in for the disk, since it needs neither privilege
 * nor a mount. Writes are cut short and then fail, with EFBIG for ENOSPC.
 */
#include <signal.h>
#include <sys/stat.h>

#include "fault/fault.h"
#include "proc/tasks.h"
#include "util/file.h"

/* Not a multiple of 8, so the last write ends within a record. It also leaves room for the log. */
#define SPACE_LEFT 3001

static int survive_the_limit(const struct strike *strike)
{
	signal(SIGXFSZ, SIG_IGN);
	return 0;
}

static off_t largest_file(const char *path)
{
	struct strv names __strv = {};
	struct stat status;
	off_t largest = !stat(path, &status) && S_ISREG(status.st_mode) ? status.st_size : 0;

	dir__list(path, &names);
	strv_for_each(name, &names) {
		char *inner __free = xasprintf("%s/%s", path, name);
		off_t size = largest_file(inner);

		largest = MAX(largest, size);
	}
	return largest;
}

static void limit_process(pid_t pid, const struct rlimit *limit)
{
	pid_list children = {};

	prlimit(pid, RLIMIT_FSIZE, limit, NULL);
	tasks__children(pid, &children);
	vec_for_each(child, &children)
		limit_process(*child, limit);
	free(children.at);
}

static void fill(struct stage *stage, struct strike *strike)
{
	struct rlimit limit;

	fault__doom(stage);
	limit.rlim_cur = limit.rlim_max =
		(rlim_t)(MAX(largest_file(stage->output), largest_file(stage->log)) + SPACE_LEFT);
	if (!stage->over)
		limit_process(stage->recorder.pid, &limit);
}

static const struct fault disk_full = {
	.name = "disk-full",
	.summary = "the recorder's files can grow no further",
	.owes = "stop with a clear error, and leave a readable file",
	.moment = "middle",
	.must_bite = true,
	.in_recorder = survive_the_limit,
	.before = fill,
};
REGISTER(fault, disk_full);
