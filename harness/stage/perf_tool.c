// SPDX-License-Identifier: GPL-2.0-only
#include "stage/perf_tool.h"

#include <ctype.h>
#include <sys/utsname.h>

#include "proc/child.h"
#include "util/clock.h"

void perf_tool__probe(struct perf_tool *perf, const char *path)
{
	static const char label[] = "perf version ";
	struct spawn spawn __spawn = {};
	char *said __free = NULL, *line __free = NULL;

	strv__add(&spawn.argv, path);
	strv__split(&spawn.argv, "version --build-options");
	strv__split(&spawn.env, "ASAN_OPTIONS=help=1:detect_leaks=0 PERF_CONFIG=/dev/null");
	child__run(&spawn, deadline__in(20), &said);
	line = text__grep(said, "^perf version [0-9]");
	*perf = (struct perf_tool){
		.path = text__keep(path),
		.version = text__keep(line ? line + strlen(label) : ""),
		.build_options = text__keep(said),
		.sanitized = strstr(said, "AddressSanitizer"),
	};
}

bool perf_tool__lacks(const struct perf_tool *perf, const char *feature)
{
	char *pattern __free = xasprintf("^ *%s: \\[ *OFF", feature);
	char *line __free = text__grep(perf->build_options, pattern);

	return line;
}

int version__parse(const char *text, unsigned long numbers[3])
{
	int count = 0;

	memset(numbers, 0, 3 * sizeof(*numbers));
	while (text && count < 3 && isdigit((u8)*text)) {
		char *end;

		numbers[count++] = strtoul(text, &end, 10);
		text = *end == '.' ? end + 1 : NULL;
	}
	return count;
}

bool version__at_least(const char *text, unsigned long major, unsigned long minor)
{
	unsigned long numbers[3];

	return version__parse(text, numbers) >= 2 &&
	       (numbers[0] != major ? numbers[0] > major : numbers[1] >= minor);
}

const char *kernel__release(void)
{
	static struct utsname system;

	uname(&system);
	return system.release;
}
