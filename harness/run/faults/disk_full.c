// SPDX-License-Identifier: GPL-2.0-only
/*
 * The disk is a small tmpfs. Or a limit on file size stands in for it, which needs no
 * privilege: writes are cut short and then fail, with EFBIG for ENOSPC.
 *
 * A recorder owes a readable file with all that it had taken before the fault. It may give
 * up later events to make room for what closes the file. So the disk is left with the room
 * for that, or no recorder could pay.
 */
#include <fcntl.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/statvfs.h>

#include "base/file.h"
#include "base/proc/tasks.h"
#include "run/machine/mounts.h"
#include "run/run.h"

/* Not a multiple of 8, so the last write ends within a record. It also leaves room for the log. */
#define ODD_BYTES 3001
/* Only a write tells whether something fits. One who doubles the room until it does takes this. */
#define TRIAL_FACTOR 2

static int wants_a_kind(const char *argument)
{
	return streq(argument, "limit") || streq(argument, "tmpfs") ?
		       0 :
		       fail(-EINVAL, "limit or tmpfs");
}

static bool is_real(const struct injection *injection)
{
	return streq(injection->argument, "tmpfs");
}

static void mount_disk(struct run *run, struct injection *injection)
{
	const struct plan *plan = run->plan;
	int err;

	if (!is_real(injection))
		return;
	/* Later events in one file could take the room that is left for earlier ones in another. */
	if (plan->destination.where != TO_FILES || plan->destination.series ||
	    plan->pacing.parallel)
		run__abandon(run, VERDICT_SKIP,
			     "disk-full=tmpfs needs a recording that is one file");
	err = mounts__cover(run__path(run, "recording"));
	if (err)
		run__abandon(run, VERDICT_SKIP,
			     "cannot mount a tmpfs (%s); run with sudo, or with --vm",
			     strerror(-err));
}

/* tmpfs rounds up to whole pages. */
static void shrink_disk(struct run *run, u64 room)
{
	const char *disk = run__path(run, "recording");
	char *size __free = NULL;
	struct statvfs status;

	if (!statvfs(disk, &status))
		size = xasprintf("size=%lu",
				 (status.f_blocks - status.f_bfree) * status.f_frsize + room);
	if (!size || mount(NULL, disk, NULL, MS_REMOUNT | MS_NOSUID | MS_NODEV, size))
		run__abandon(run, VERDICT_BROKEN, "cannot shrink the tmpfs: %m");
}

/* The tmpfs ends with this process, and the evidence must not. */
static void unmount_disk(struct run *run, struct injection *injection)
{
	const char *disk = run__path(run, "recording");
	int held __close = is_real(injection) ? open(disk, O_PATH | O_CLOEXEC) : -1;
	char *files __free = xasprintf("/proc/self/fd/%d", held);
	int err;

	if (!is_real(injection))
		return;
	err = held < 0 || umount2(disk, MNT_DETACH) ? -errno : dir__move_contents(files, disk);
	run__must(run, err, "cannot take the recording from the tmpfs");
}

static int survive_the_limit(const struct injection *injection)
{
	signal(SIGXFSZ, SIG_IGN);
	return 0;
}

static u64 largest_file(const char *path)
{
	struct strv paths __strv = {};
	u64 largest = 0;

	dir__find(path, &paths);
	strv_for_each(each, &paths)
		largest = MAX(largest, dir__bytes(each));
	return largest;
}

/* Of a series, only the finished files may have a header yet. */
static u64 closing_bytes(const struct run *run)
{
	struct strv paths __strv = {};
	u64 bytes = 0;

	dir__find(run__path(run, "recording"), &paths);
	for (size_t i = 0; run->plan->destination.closing_bytes && !bytes && i < paths.len; i++)
		bytes = run->plan->destination.closing_bytes(paths.at[i]);
	return bytes;
}

/* A ping wakes no worker thread, so each of their files may still be owed a ring's worth. */
static u64 unwritten_bytes(const struct plan *plan)
{
	if (!plan->pacing.parallel)
		return 0;
	if (plan->terms.ring_bytes)
		return plan->terms.ring_bytes;
	/* Given no size, it takes what a user may lock, rounded up to a power of two. */
	return 2 * machine__mlock_bytes();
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

static void fill(struct run *run, struct injection *injection)
{
	struct rlimit limit;
	u64 room;

	fault__allow_failure(run);
	room = roundup(unwritten_bytes(run->plan) + TRIAL_FACTOR * closing_bytes(run), sizeof(u64));
	limit.rlim_cur = limit.rlim_max =
		MAX(largest_file(run->output), largest_file(run->log)) + room + ODD_BYTES;
	if (is_real(injection))
		shrink_disk(run, room + ODD_BYTES);
	else if (!run__is_over(run))
		limit_process(run->recorder.pid, &limit);
}

static const struct fault disk_full = {
	.name = "disk-full",
	.summary = "the recorder's files can grow no further",
	.owes = "stop with a clear error, and leave a readable file with all the earlier events",
	.moment = "middle",
	.argument = "limit",
	.must_stop_recorder = true,
	.check_argument = wants_a_kind,
	.prepare = mount_disk,
	.in_recorder = survive_the_limit,
	.before = fill,
	.ended = unmount_disk,
};
REGISTER(fault, disk_full);
