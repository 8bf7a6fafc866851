// SPDX-License-Identifier: GPL-2.0-only
/* The guests' part of the cache. */

#include <fcntl.h>
#include <sys/file.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/supervisor.h"
#include "run/cache/root.h"

/* Longer than the holder's download may take. */
#define LOCK_SECONDS 3600

char *cache__path(const char *name)
{
	return xasprintf("%s/vm/%s", cache__root(), name);
}

static bool locked_or_interrupted(void *fd)
{
	return supervisor__interrupted() || !flock(*(int *)fd, LOCK_EX | LOCK_NB) ||
	       errno != EWOULDBLOCK;
}

int cache__lock(void)
{
	char *folder __free = cache__path("");
	char *path __free = cache__path("lock");
	int err = dir__make(folder);
	int fd = err ? -1 : open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);

	if (fd < 0)
		return fail(-EINVAL,
			    "cannot write to %s: %s; set PERFTORTURE_CACHE to a writable folder",
			    folder, strerror(err ? -err : errno));
	deadline__await(deadline__in(LOCK_SECONDS), locked_or_interrupted, &fd);
	if (!flock(fd, LOCK_EX | LOCK_NB))
		return fd;
	err = fail(supervisor__interrupted() ? -EINTR : -EIO, "cannot lock %s: %m", path);
	cleanup_close(&fd);
	return err;
}
