// SPDX-License-Identifier: GPL-2.0-only
#include "base/file.h"
#include "run/run.h"

static const char *members;

static void make_cpuset(struct run *run, struct injection *injection)
{
	const char *folder = run__make_cgroup(run, "cpuset");
	int err = file__write(text__keepf("%s/cpuset.cpus", folder),
			      text__keepf("%d", machine__get()->allowed.at[0]));

	run__must(run, err, "cannot set the CPUs of %s", folder);
	members = text__keepf("%s/cgroup.procs", folder);
}

static int enter(const struct injection *injection)
{
	return file__write(members, "0");
}

static const struct fault cpuset = {
	.name = "cpuset",
	.summary = "the recorder, but not the workload, is confined to one CPU by a cpuset",
	.owes = "record every CPU from there",
	.intrusive = true,
	.needs = "two-cpus",
	.needs_attach = true,
	.prepare = make_cpuset,
	.in_recorder = enter,
};
REGISTER(fault, cpuset);
