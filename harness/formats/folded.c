// SPDX-License-Identifier: GPL-2.0-only
/* "ROOT;...;LEAF COUNT". A name may have an offset, a mark such as "_[j]", or its object before a
 * "`". */
#include "formats/shown.h"

static void add_frame(struct strv *frames, char *name)
{
	static const char *const endings[] = { "+0x", "_[", " " };

	name = strrchr(name, '`') ? strrchr(name, '`') + 1 : name;
	for (size_t i = 0; i < ARRAY_SIZE(endings); i++) {
		if (strstr(name, endings[i]))
			*strstr(name, endings[i]) = '\0';
	}
	strv__add(frames, name);
}

bool folded__read(const char *path,
		  void (*take)(void *context, const struct strv *frames, u64 count), void *context)
{
	FILE *file = fopen(path, "re");
	char *line __free = NULL;
	size_t room = 0;

	if (!file)
		return false;
	while (getline(&line, &room, file) >= 0) {
		struct strv frames __strv = {};
		char *rest = line, *last;
		u64 count;

		text__trim(line);
		last = strrchr(line, ' ');
		if (!last || !text__to_u64(last + 1, &count))
			continue;
		*last = '\0';
		for (char *name; (name = strsep(&rest, ";"));)
			add_frame(&frames, name);
		take(context, &frames, count);
	}
	fclose(file);
	return true;
}
