// SPDX-License-Identifier: GPL-2.0-only
/* The faults of a series of files. */
#include <signal.h>

#include "run/run.h"

static void switch_in_mid_burst(struct run *run, struct injection *injection)
{
	run__observe(run, course, .unpaced = true);
	child__signal(&run->recorder, SIGUSR2);
}

static const struct fault switch_now = {
	.name = "switch-now",
	.summary = "SIGUSR2 asks for a new file in the middle of a burst",
	.owes = "put each event into exactly one file",
	.moment = "all",
	.needs_series = true,
	.during = switch_in_mid_burst,
};
REGISTER(fault, switch_now);

static void await_switch(struct run *run, struct injection *injection)
{
	run__switch_file(run);
}

static const struct fault switch_wait = {
	.name = "switch-wait",
	.summary = "the workload waits until the recorder's timer has started a new file",
	.owes = "put each event into exactly one file",
	.moment = "middle",
	.needs_series = true,
	.before = await_switch,
};
REGISTER(fault, switch_wait);

static void leave_names(struct run *run, struct injection *injection)
{
	run->keep_names = true;
	run__observe(run, course, .unpaced = true);
}

static const struct fault keep_names = {
	.name = "keep-names",
	.summary = "finished files stay under the names that the recorder gave them",
	.owes = "never give two files one name",
	.needs_series = true,
	.prepare = leave_names,
};
REGISTER(fault, keep_names);
