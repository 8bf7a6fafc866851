// SPDX-License-Identifier: GPL-2.0-only
/*
 * A user's process goes on while a recorder attaches to it. So only what /proc says alike before
 * and after is due, and of its maps only those that stay for good: its program and the vDSO.
 */
#include "base/file.h"
#include "base/proc/maps.h"
#include "base/proc/tasks.h"
#include "oracles/tasks/tasks.h"
#include "run/run.h"

/* More threads are more of the same. */
#define MOST_THREADS 64

static struct strv seen_before;

static bool was_so_before(bool is_done, const char *what)
{
	if (!is_done)
		strv__add(&seen_before, what);
	return is_done && strv__has(&seen_before, what);
}

static void look_at_threads(struct run *run, pid_t pid, bool is_done)
{
	pid_list tids = {};

	tasks__threads(pid, &tids);
	for (size_t i = 0; i < MIN(tids.len, MOST_THREADS); i++) {
		char *comm __free = tasks__name(tids.at[i]);
		char *what __free = xasprintf("%d %s", tids.at[i], comm ? comm : "");

		/* /proc spells other names in two ways. */
		if (comm && text__matches(comm, "^[!-~][ -~]*$") && !strpbrk(comm, "\\\n") &&
		    was_so_before(is_done, what))
			run__observe(run, thread, (u32)tids.at[i], comm);
	}
	free(tids.at);
}

void tasks__observe_watched(struct run *run, pid_t pid, bool is_done)
{
	char *link __free = xasprintf("/proc/%d/exe", pid), *program __free = realpath(link, NULL);
	map_list maps = {};

	look_at_threads(run, pid, is_done);
	maps__read(pid, &maps);
	vec_for_each(map, &maps) {
		char *what __free =
			xasprintf("%d %lx %lx %s", pid, map->start, map->end, map->path);

		if (map->executable && (streq(map->path, program) || streq(map->path, "[vdso]")) &&
		    was_so_before(is_done, what))
			run__observe(run, segment, (u32)pid, map->start, map->end, map->offset,
				     map->path);
	}
	free(maps.at);
}
