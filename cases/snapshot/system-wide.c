// SPDX-License-Identifier: GPL-2.0-only
/* The command line under which snapshots were reported never to advance. */
#include "cases/axes.h"

CASE(.tests = "System-wide overwrite snapshots hold the newest events.",
     .scenario = { .command = "{perf} record -B -N --no-bpf-event -m 1M --overwrite "
			      "-e raw_syscalls:sys_enter -e raw_syscalls:sys_exit --exclude-perf "
			      "-a --switch-output -o {output} --control {control}",
		   .events = 48000,
		   .overflows = true });
