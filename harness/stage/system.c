// SPDX-License-Identifier: GPL-2.0-only
/* The machine around the stage: the settings that intrusive scenarios change, and its log. */
#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <sys/stat.h>
#include <unistd.h>

#include "stage/stage.h"
#include "util/file.h"

/* Lines of "PATH VALUE" to write, or of "PATH rmdir". They are undone last to first. */
#define UNDO_FILE "undo"
#define KERNEL_LOG_LIMIT (1 << 20)

static void remember(struct stage *stage, const char *path, const char *value)
{
	int fd __close = open(stage__path(stage, UNDO_FILE),
			      O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);

	if (fd < 0 || dprintf(fd, "%s %s\n", path, value) < 0)
		stage__abandon(stage, VERDICT_BROKEN, "cannot note how to undo a change: %s",
			       strerror(errno));
}

void stage__undo_changes(const char *dir)
{
	char *path __free = xasprintf("%s/" UNDO_FILE, dir);
	char *text __free = file__read(path, 1 << 20, NULL);
	struct strv words __strv = {};

	strv__split(&words, text);
	for (size_t i = words.len; i >= 2; i -= 2) {
		if (streq(words.at[i - 1], "rmdir"))
			rmdir(words.at[i - 2]);
		else
			file__write(words.at[i - 2], words.at[i - 1]);
	}
	unlink(path);
}

void stage__change_setting(struct stage *stage, const char *path, const char *value)
{
	char *old __free = file__read(path, 64, NULL);
	int err = old ? 0 : -errno;

	if (old) {
		text__trim(old);
		remember(stage, path, old);
		err = file__write(path, value);
	}
	if (err)
		stage__abandon(stage, VERDICT_SKIP, "cannot write %s to %s: %s", value, path,
			       strerror(-err));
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

void stage__enter_cgroup(struct stage *stage)
{
	const struct ledger *ledger = stage->ledger;
	const char *root = cgroup_root();
	char *folder __free = xasprintf("%s/perftorture-%08x", root ? root : "", ledger->run);
	char *members __free = xasprintf("%s/cgroup.procs", folder);

	if (!root)
		stage__abandon(stage, VERDICT_SKIP, "needs a mounted cgroup file system");
	remember(stage, folder, "rmdir");
	if (mkdir(folder, 0755))
		stage__abandon(stage, VERDICT_SKIP, "cannot make %s: %s", folder, strerror(errno));
	for (u32 i = 0; i < ledger->streams; i += 2) {
		char *pid __free = xasprintf("%u", ledger->slots[i].pid);
		int err = file__write(members, pid);

		if (err)
			stage__abandon(stage, VERDICT_BROKEN, "cannot write %s: %s", members,
				       strerror(-err));
	}
	stage->cgroup = text__keep(strrchr(folder, '/') + 1);
}

int kernel_log__open(void)
{
	int fd = open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	if (fd >= 0)
		lseek(fd, 0, SEEK_END);
	return fd;
}

char *kernel_log__read(int fd)
{
	char entry[8192], *log = NULL;
	size_t size = 0;
	FILE *out = open_memstream(&log, &size);
	ssize_t got;

	/* EPIPE only says that some entries were overwritten before we came to them. */
	while (out && fd >= 0 && ftell(out) < KERNEL_LOG_LIMIT &&
	       ((got = read(fd, entry, sizeof(entry) - 1)) > 0 || errno == EPIPE)) {
		const char *text;

		entry[MAX(got, 0)] = '\0';
		text = strchr(entry, ';');
		if (text)
			fputs(text + 1, out);
	}
	if (out)
		fclose(out);
	return log;
}

bool machine__is_guest(void)
{
	return streq(getenv("PERFTORTURE_GUEST"), "1");
}
