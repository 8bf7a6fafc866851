// SPDX-License-Identifier: GPL-2.0-only
#include <sys/utsname.h>

#include "tools/perf/registers.h"

/* In the order of their bits. */
static const char *registers_of(const char *machine)
{
	struct utsname system;

	if (!machine && !uname(&system))
		machine = system.machine;
	if (streq(machine, "x86_64"))
		return "ax bx cx dx si di bp sp ip flags cs ss ds es fs gs r8 r9 r10 r11 r12 r13 r14 r15";
	if (streq(machine, "aarch64"))
		return "x0 x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21 x22 x23 x24 x25 x26 x27 x28 x29 lr sp pc";
	return NULL;
}

u64 perf_registers__mask(const char *machine, const char *list)
{
	char *copy __free = xstrdup(list), *rest = copy;
	struct strv names __strv = {};
	u64 mask = 0;

	strv__split(&names, registers_of(machine));
	for (const char *name; (name = strsep(&rest, ","));) {
		for (size_t bit = 0; bit < names.len; bit++)
			mask |= (u64)!strcasecmp(name, names.at[bit]) << bit;
	}
	return mask;
}

bool perf_registers__are_extended(const struct perf_tool *perf, const char *option)
{
	char *question __free = xasprintf("record --%s=?", option);
	char *said __free = NULL, *line __free = NULL;
	struct strv names __strv = {};

	if (!perf || !registers_of(NULL))
		return false;
	perf_tool__ask(perf->path, question, &said);
	line = text__grep(said, "^available registers:");
	strv__split(&names, line ? strchr(line, ':') + 1 : NULL);
	strv_for_each(name, &names) {
		if (!perf_registers__mask(NULL, name))
			return true;
	}
	return false;
}
