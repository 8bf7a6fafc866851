// SPDX-License-Identifier: GPL-2.0-only
/* A script that starts perf knows nothing of it but the exit status. */
#include "cases/axes.h"

CASE(.tests =
	     "Options that cannot work end the recorder with a clear error, and not with status 0.",
     .scenario = { .events = 600, .ring = "64K", .faults = "mistake" },
     .sweep = { AXIS(
	     { "threads-aio", { .options = "--threads --aio" } },
	     { "threads-affinity", { .options = "--threads --affinity=cpu" }, FULL },
	     { "threads-per-thread", { .options = "--threads --per-thread" }, FULL },
	     { "threads-pipe", { .options = "--threads -o -" }, FULL },
	     { "ring-read-twice", { .options = "--threads={masks}:{masks}" } },
	     { "cpu-used-twice", { .options = "--threads=0/0:1/0" }, FULL },
	     { "threshold", { .options = "--off-cpu-thresh=never" }, FULL },
	     { "filter-action", { .options = "--setup-filter=never" }, FULL },
	     { "no-program",
	       { .command =
			 "{perf} record -B -N --no-bpf-event {events} -o {output} -- /dev/null/program {workload}" },
	       FULL },
	     { "size", { .options = "--max-size=large" }, FULL },
	     { "ring", { .options = "-m large" }, FULL },
	     { "setting", { .config = "record.build-id=never" }, FULL },
	     /* No process can have that id. */
	     { "no-process",
	       { .command =
			 "{perf} record -B -N --no-bpf-event {events} -p {pid},4194304 -o {output}" },
	       FULL },
	     { "half-a-mask", { .options = "--threads=0" }, FULL },
	     { "no-such-ring", { .options = "--threads=99999/0" }, FULL },
	     { "no-such-cpu", { .options = "--threads=0/99999" }, FULL },
	     { "period-and-frequency", { .options = "-c 1 -F 1" }, FULL },
	     { "trigger", { .options = "--switch-output=never" }, FULL },
	     { "synthesis", { .options = "--synth=never" }, FULL },
	     { "aux-ring", { .options = "-m 4,none" }, FULL },
	     { "priority", { .options = "--realtime=1000" }, FULL },
	     { "filter", { .carrier = "syscall", .select = "-e {event} --filter=never" } },
	     { "no-folder",
	       { .command =
			 "{perf} record -B -N --no-bpf-event {events} -p {pid} -o {output}/none/data" },
	       FULL },
	     { "no-folder-threads",
	       { .command =
			 "{perf} record -B -N --no-bpf-event --threads {events} -p {pid} -o {output}/none/data" },
	       FULL }) });
