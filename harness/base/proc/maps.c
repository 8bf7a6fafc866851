// SPDX-License-Identifier: GPL-2.0-only
#include "base/proc/maps.h"
#include "base/file.h"

#define MOST_BYTES (16 << 20)

/* "START-END PERMISSIONS OFFSET DEVICE INODE PATH" */
void maps__read(pid_t pid, map_list *maps)
{
	char *path __free = xasprintf("/proc/%d/maps", pid);
	char *text __free = file__read(path, MOST_BYTES, NULL), *rest = text;

	for (char *line; (line = strsep(&rest, "\n")) && *line;) {
		char *fields[5];

		for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
			fields[i] = strsep(&line, " ");
		if (!fields[4] || !strchr(fields[0], '-'))
			continue;
		*vec_push(maps) = (struct map){
			strtoull(fields[0], NULL, 16),
			strtoull(strchr(fields[0], '-') + 1, NULL, 16),
			strtoull(fields[2], NULL, 16),
			strchr(fields[1], 'x'),
			text__keep(line ? line + strspn(line, " ") : ""),
		};
	}
}
