// SPDX-License-Identifier: GPL-2.0-only
#include <sys/syscall.h>

#include "workloads/workload.h"

static void burst(struct stream *stream, u64 events)
{
	while (events--)
		stream__stamp(stream);
}

static const struct workload storm = {
	.name = "storm",
	.summary = "system calls or page faults, as fast as the CPU allows",
	.carriers = 1 << CARRIER_SYSCALL | 1 << CARRIER_FAULT,
	.syscall = SYS_getppid,
	.burst = burst,
};
REGISTER(workload, storm);
