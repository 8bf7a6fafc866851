// SPDX-License-Identifier: GPL-2.0-only
/*
 * Where the files lie that the workload maps. A recorder may mishandle a path that is not ASCII.
 * Only a scenario that asks for one should meet that, whatever TMPDIR is called.
 */
#include "run/run.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include "base/file.h"

static const char *plain_folder(struct run *run, bool may_be_kept)
{
	char *real __free = realpath(run->dir, NULL);
	bool is_plain = real && !strchr(real, '\n') && !text__matches(real, "[^ -~]");
	const char *folder = is_plain ? run->dir : run__lend_folder(run, "/tmp");
	struct statvfs mount;

	if (is_plain && !may_be_kept)
		folder = run__lend_folder(run, run->dir);
	if (!statvfs(folder, &mount) && mount.f_flag & ST_NOEXEC)
		run__abandon(
			run, VERDICT_SKIP,
			"the workload's code cannot be run from %s; set TMPDIR to a folder that is not mounted noexec, with a name in ASCII",
			folder);
	return folder;
}

static const char *copy_program(struct run *run)
{
	const char *folder = text__keepf("%s/caf\303\251", plain_folder(run, false));
	const char *copy = text__keepf("%s/perftorture", folder);
	int err = dir__make(folder);

	err = err ?: dir__copy(file__self(), copy);
	if (err || chmod(copy, 0755))
		run__abandon(run, VERDICT_BROKEN, "cannot make %s: %s", copy,
			     strerror(err ? -err : errno));
	return copy;
}

void run__prepare_paths(struct run *run)
{
	run->program = run->plan->scenario.non_ascii ? copy_program(run) : file__self();
	run->libraries = run->plan->workload->needs_folder ? plain_folder(run, true) : NULL;
}
