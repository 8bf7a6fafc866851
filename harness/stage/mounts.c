// SPDX-License-Identifier: GPL-2.0-only
#include "stage/mounts.h"

#include <errno.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include "util/file.h"

#define TRACEFS "/sys/kernel/tracing"
#define KALLSYMS "/proc/kallsyms"
#define KALLSYMS_LIMIT (256 << 20)

static bool go_private(void)
{
	static bool is_private;

	if (!is_private)
		is_private =
			!unshare(CLONE_NEWNS) && !mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL);
	return is_private;
}

void mounts__provide_tracefs(void)
{
	if (access(TRACEFS "/events", F_OK) && errno == ENOENT && go_private())
		mount("tracefs", TRACEFS, "tracefs", 0, NULL);
}

void mounts__freeze_kallsyms(const char *scratch)
{
	char *copy __free = xasprintf("%s/kallsyms", scratch);
	char *symbols __free = go_private() ? file__read(KALLSYMS, KALLSYMS_LIMIT, NULL) : NULL;

	if (symbols && !file__write(copy, symbols))
		mount(copy, KALLSYMS, NULL, MS_BIND, NULL);
	unlink(copy);
}
