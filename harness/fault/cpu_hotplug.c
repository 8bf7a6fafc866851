// SPDX-License-Identifier: GPL-2.0-only
#include "fault/fault.h"

static void replug(struct stage *stage, struct strike *strike)
{
	int cpu = 0;
	char path[64];

	for (u32 i = 0; i < stage->ledger->streams; i++)
		cpu = MAX(cpu, stage->ledger->slots[i].cpu);
	if (!cpu)
		stage__abandon(stage, VERDICT_SKIP, "needs pinned streams on two CPUs");
	snprintf(path, sizeof(path), "/sys/devices/system/cpu/cpu%d/online", cpu);
	stage__change_setting(stage, path, "0");
	stage__change_setting(stage, path, "1");
	/* The kernel has set free the streams that were pinned there. */
	stage__order_all(stage, ORDER_MOVE, 0);
	stage->history.replugged = (struct replug){ cpu, stage->history.windows.len };
}

static const struct fault cpu_hotplug = {
	.name = "cpu-hotplug",
	.summary = "a CPU that has a stream goes offline and comes back",
	.owes = "go on recording that CPU",
	.moment = "middle",
	.intrusive = true,
	.before = replug,
};
REGISTER(fault, cpu_hotplug);
