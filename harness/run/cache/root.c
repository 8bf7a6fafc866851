// SPDX-License-Identifier: GPL-2.0-only
#include "run/cache/root.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/proc/supervisor.h"

#define PRUNING_SECONDS 600

static const char *setting(const char *name)
{
	const char *value = getenv(name);

	return value && *value ? value : NULL;
}

const char *cache__root(void)
{
	char *path __free = NULL;

	if (setting("PERFTORTURE_CACHE"))
		path = xstrdup(setting("PERFTORTURE_CACHE"));
	else if (setting("XDG_CACHE_HOME"))
		path = xasprintf("%s/perftorture", setting("XDG_CACHE_HOME"));
	else if (setting("HOME"))
		path = xasprintf("%s/.cache/perftorture", setting("HOME"));
	else
		path = xasprintf("%s/cache", supervisor__scratch());
	return text__adopt(file__absolute(path));
}

static bool is_shared(void *fd)
{
	return !flock(*(int *)fd, LOCK_SH | LOCK_NB) || errno != EWOULDBLOCK;
}

void cache__hold(void)
{
	static int fd = -1;
	char *path __free = xasprintf("%s/" CACHE_LOCK, cache__root());

	if (fd >= 0)
		return;
	/* A cache that cannot be written is read as it is, or refused by whoever adds to it. */
	dir__make(cache__root());
	fd = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
	if (fd >= 0)
		deadline__await(deadline__in(PRUNING_SECONDS), is_shared, &fd);
}

void cache__touch(const char *entry)
{
	utimensat(AT_FDCWD, entry, NULL, 0);
}
