// SPDX-License-Identifier: GPL-2.0-only
#include "run/run.h"

static void replug(struct run *run, struct injection *injection)
{
	int cpu = 0;
	char path[64];

	for (u32 i = 0; i < run->ledger->streams; i++)
		cpu = MAX(cpu, run->ledger->slots[i].cpu);
	if (!cpu)
		run__abandon(run, VERDICT_SKIP, "needs pinned streams on two CPUs");
	snprintf(path, sizeof(path), "/sys/devices/system/cpu/cpu%d/online", cpu);
	run__change_setting(run, path, "0");
	run__change_setting(run, path, "1");
	/* The kernel has set free the streams that were pinned there. */
	run__order_all(run, ORDER_MOVE, 0);
	run__observe(run, course, .replugged_cpu = cpu, .replugged_window = run->windows);
}

static const struct fault cpu_hotplug = {
	.name = "cpu-hotplug",
	.summary = "a CPU that has a stream goes offline and comes back",
	.owes = "go on recording that CPU",
	.moment = "middle",
	.intrusive = true,
	.needs = "two-cpus",
	.before = replug,
};
REGISTER(fault, cpu_hotplug);
