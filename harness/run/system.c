// SPDX-License-Identifier: GPL-2.0-only
/* The settings of the machine that intrusive scenarios change, and how they are undone. */
#include <fcntl.h>
#include <mntent.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "run/machine/events.h"
#include "run/run.h"

/* Lines of "PATH VALUE" to write, of "PATH rmdir", "PATH unlink" or "PATH remove". They are undone
 * last to first. */
#define UNDO_FILE "undo"

static void remember(struct run *run, const char *path, const char *value)
{
	int fd __close =
		open(run__path(run, UNDO_FILE), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
	char *word __free = text__quote(path);

	if (fd < 0 || dprintf(fd, "%s %s\n", word, value) < 0)
		run__abandon(run, VERDICT_BROKEN, "cannot note how to undo a change: %m");
}

void run__undo_changes(const char *dir)
{
	char *path __free = xasprintf("%s/" UNDO_FILE, dir);
	char *text __free = file__read(path, 1 << 20, NULL);
	struct strv words __strv = {};

	strv__split(&words, text);
	for (size_t i = words.len; i >= 2; i -= 2) {
		if (streq(words.at[i - 1], "rmdir"))
			rmdir(words.at[i - 2]);
		else if (streq(words.at[i - 1], "unlink"))
			unlink(words.at[i - 2]);
		else if (streq(words.at[i - 1], "remove"))
			dir__remove(words.at[i - 2]);
		else
			file__write(words.at[i - 2], words.at[i - 1]);
	}
	unlink(path);
}

void run__change_setting(struct run *run, const char *path, const char *value)
{
	char *old __free = file__read(path, 64, NULL);
	int err = old ? 0 : -errno;

	if (old) {
		text__trim(old);
		remember(run, path, old);
		err = file__write(path, value);
	}
	if (err)
		run__abandon(run, VERDICT_SKIP, "cannot write %s to %s: %s", value, path,
			     strerror(-err));
}

void run__lend_file(struct run *run, const char *path, const char *text)
{
	int fd __close = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

	if (fd >= 0)
		remember(run, path, "unlink");
	if (fd < 0 || file__write_all(fd, text, strlen(text)))
		run__abandon(run, VERDICT_SKIP, "cannot make %s: %m", path);
}

const char *run__lend_folder(struct run *run, const char *parent)
{
	char *path __free = xasprintf("%s/perftorture.XXXXXX", parent);

	if (!mkdtemp(path))
		run__abandon(run, VERDICT_SKIP, "cannot make a folder in %s: %m", parent);
	remember(run, path, "remove");
	return text__keep(path);
}

/* As perf looks for it: the perf_event controller's own hierarchy, or else the unified one. */
static const char *cgroup_root(void)
{
	FILE *mounts = setmntent("/proc/mounts", "re");
	const char *root = NULL;

	for (const struct mntent *mount; mounts && (mount = getmntent(mounts));) {
		if ((streq(mount->mnt_type, "cgroup") && hasmntopt(mount, "perf_event")) ||
		    (streq(mount->mnt_type, "cgroup2") && !root))
			root = text__keep(mount->mnt_dir);
	}
	if (mounts)
		endmntent(mounts);
	return root;
}

static bool enable_controller(struct run *run, const char *root, const char *controller)
{
	const char *path = text__keepf("%s/cgroup.subtree_control", root);
	char *enabled __free = file__read(path, 4096, NULL);

	if (enabled && strstr(enabled, controller))
		return true;
	remember(run, path, text__keepf("-%s", controller));
	return !file__write(path, text__keepf("+%s", controller));
}

const char *run__make_cgroup(struct run *run, const char *controller)
{
	const char *root = cgroup_root(),
		   *folder = text__keepf("%s/perftorture-%08x%s", root ? root : "",
					 run->ledger->run, controller ? controller : "");

	if (!root)
		run__abandon(run, VERDICT_SKIP, "needs a mounted cgroup file system");
	if (controller && !enable_controller(run, root, controller))
		run__abandon(run, VERDICT_SKIP, "needs cgroup2 with the controller %s", controller);
	remember(run, folder, "rmdir");
	if (mkdir(folder, 0755))
		run__abandon(run, VERDICT_SKIP, "cannot make %s: %m", folder);
	return folder;
}

void run__enter_cgroup(struct run *run)
{
	const struct ledger *ledger = run->ledger;
	const char *folder = run__make_cgroup(run, NULL);
	char *members __free = xasprintf("%s/cgroup.procs", folder);
	int err = event__try_cgroup(folder);

	/* A cgroup has no state for perf events until some controller has been enabled. */
	if (err == -ENOENT && enable_controller(run, cgroup_root(), "pids"))
		err = event__try_cgroup(folder);
	if (err)
		run__abandon(run, VERDICT_SKIP,
			     "this kernel cannot count the events of a cgroup: %s", strerror(-err));
	for (u32 i = 0; i < ledger->streams; i += 2)
		run__must(run, file__write(members, text__keepf("%u", ledger->slots[i].pid)),
			  "cannot write %s", members);
	run->cgroup = text__keep(strrchr(folder, '/') + 1);
}
