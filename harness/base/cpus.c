// SPDX-License-Identifier: GPL-2.0-only
#include "base/cpus.h"

#include <sched.h>

#include "base/file.h"

typedef cpu_set_t big_cpu_set[MAX_CPUS / CPU_SETSIZE];

void cpus__allowed(struct cpus *cpus)
{
	big_cpu_set set = {};

	if (sched_getaffinity(0, sizeof(set), set))
		die(EXIT_BROKEN, "sched_getaffinity: %m");
	for (size_t cpu = 0; cpu < MAX_CPUS; cpu++) {
		if (CPU_ISSET_S(cpu, sizeof(set), set))
			*vec_push(cpus) = (int)cpu;
	}
}

bool cpus__parse(struct cpus *cpus, const char *list)
{
	for (char *end;; list = end + 1) {
		long first = strtol(list, &end, 10), last = first;

		if (end != list && *end == '-')
			last = strtol(end + 1, &end, 10);
		if (end == list || first < 0 || last < first || last >= MAX_CPUS)
			return false;
		while (first <= last)
			*vec_push(cpus) = (int)first++;
		if (*end != ',')
			return !*end || *end == '\n';
	}
}

void cpus__online(struct cpus *cpus)
{
	char *list = file__read("/sys/devices/system/cpu/online", 1 << 16, NULL);

	if (!list || !cpus__parse(cpus, list))
		cpus__allowed(cpus);
	free(list);
}

bool cpus__has(const struct cpus *cpus, int cpu)
{
	vec_for_each(each, cpus) {
		if (*each == cpu)
			return true;
	}
	return false;
}

int cpus__bind(const int *cpus, size_t count)
{
	big_cpu_set set = {};

	for (size_t i = 0; i < count; i++)
		CPU_SET_S((size_t)cpus[i], sizeof(set), set);
	return sched_setaffinity(0, sizeof(set), set) ? -errno : 0;
}
