// SPDX-License-Identifier: GPL-2.0-only
#include "stage/mounts.h"

#include <errno.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include "util/file.h"

#define TRACEFS "/sys/kernel/tracing"
#define KALLSYMS "/proc/kallsyms"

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

static bool is_landmark(const char *line)
{
	static const char *const names[] = { " _text\n", " _stext\n", " _etext\n", " _edata\n",
					     "_trampoline" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (strstr(line, names[i]))
			return true;
	}
	return false;
}

static bool write_landmarks(const char *path)
{
	FILE *all = fopen(KALLSYMS, "re");
	char *line __free = NULL, *kept __free = NULL;
	size_t room = 0;

	if (!all)
		return false;
	while (getline(&line, &room, all) > 0) {
		if (is_landmark(line))
			text__append(&kept, "%s", line);
	}
	fclose(all);
	return kept && !file__write(path, kept);
}

void mounts__abridge_kallsyms(const char *scratch, bool wanted)
{
	static bool tried, written, abridged;
	char *path __free = xasprintf("%s/kallsyms", scratch);

	if (wanted && !tried) {
		tried = true;
		written = go_private() && write_landmarks(path);
	}
	if (written && wanted && !abridged)
		abridged = !mount(path, KALLSYMS, NULL, MS_BIND, NULL);
	else if (abridged && !wanted)
		abridged = umount2(KALLSYMS, MNT_DETACH);
}
