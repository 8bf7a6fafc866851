// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "formats/perfdata/attr.h"
#include "run/machine/events.h"
#include "run/machine/machine.h"

char *tracefs__read(const char *event, const char *file)
{
	char *folder __free = text__replace(event, ":", "/");
	char *path __free = xasprintf("/sys/kernel/tracing/events/%s/%s", folder, file);
	char *old_path __free = xasprintf("/sys/kernel/debug/tracing/events/%s/%s", folder, file);
	char *text = file__read(path, 1 << 20, NULL);

	return text || errno != ENOENT ? text : file__read(old_path, 1 << 20, NULL);
}

int event__describe(const char *event, struct perf_event_attr *attr)
{
	bool tracepoint = strchr(event, ':');
	char *id __free = tracepoint ? tracefs__read(event, "id") : NULL;

	*attr = (struct perf_event_attr){
		.size = sizeof(*attr),
		.type = tracepoint ? PERF_TYPE_TRACEPOINT : PERF_TYPE_SOFTWARE,
		.config = id ? strtoul(id, NULL, 10) : PERF_COUNT_SW_PAGE_FAULTS,
		.sample_type = tracepoint ? PERF_SAMPLE_RAW : PERF_SAMPLE_ADDR,
		.exclude_kernel = !tracepoint,
		.exclude_hv = !tracepoint,
	};
	return tracepoint && !id ? -errno : 0;
}

int event__count(const char *event, pid_t pid, int cpu, const char *filter)
{
	struct perf_event_attr attr;
	int fd, err = event__describe(event, &attr);

	if (err)
		return err;
	attr.inherit = pid >= 0;
	fd = (int)syscall(SYS_perf_event_open, &attr, pid, cpu, -1, PERF_FLAG_FD_CLOEXEC);
	if (fd >= 0 && (!filter || !ioctl(fd, PERF_EVENT_IOC_SET_FILTER, filter)))
		return fd;
	err = -errno;
	cleanup_close(&fd);
	return err;
}

bool event__takes_flag(const char *flag)
{
	struct perf_event_attr attr;
	int fd __close = -1;

	event__describe("page-faults", &attr);
	attr__set_flag(&attr, flag);
	attr.inherit |= streq(flag, "inherit_thread");
	/* A kernel that is built without cgroups for events takes the flag, but not the field. */
	attr.sample_type |= streq(flag, "cgroup") ? PERF_SAMPLE_CGROUP : 0;
	fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
	return fd >= 0;
}

int event__try_cgroup(const char *folder)
{
	int cgroup __close = open(folder, O_RDONLY | O_CLOEXEC), fd __close = -1;
	struct perf_event_attr attr;

	if (cgroup < 0)
		return -errno;
	event__describe("page-faults", &attr);
	fd = (int)syscall(SYS_perf_event_open, &attr, cgroup, sched_getcpu(), -1,
			  PERF_FLAG_PID_CGROUP | PERF_FLAG_FD_CLOEXEC);
	return fd < 0 ? -errno : 0;
}

bool event__has_bpf(int fd)
{
	struct perf_event_query_bpf query = {};

	ioctl(fd, PERF_EVENT_IOC_QUERY_BPF, &query);
	return query.prog_cnt;
}

static const char *explain(const char *event, int err)
{
	bool forbidden = err == EACCES || err == EPERM;

	if (!strchr(event, ':') && forbidden && machine__paranoid() > 2)
		return text__keepf(
			"perf_event_paranoid is %ld; run as root, or with --vm, or: sudo sysctl kernel.perf_event_paranoid=2",
			machine__paranoid());
	if (!strchr(event, ':'))
		return text__keepf("perf_event_open fails here (%s); run with --vm", strerror(err));
	if (geteuid())
		return "tracepoints need root; run with sudo, or with --vm";
	if (forbidden)
		return text__keepf(
			"%s cannot be opened (%s); root needs CAP_PERFMON, or run with --vm", event,
			strerror(err));
	return text__keepf(
		"%s cannot be opened (%s); it needs a kernel that has it, and tracefs mounted; or run with --vm",
		event, strerror(err));
}

/* A recording of a tracepoint holds copies of these. Without one, it describes no tracepoint. */
static const char *find_unreadable(void)
{
	static const char *const names[] = {
		"events",	 "events/header_page", "events/header_event",
		"events/ftrace", "printk_formats",     "saved_cmdlines"
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		char *path __free = xasprintf("/sys/kernel/tracing/%s", names[i]);

		if (access(path, R_OK) && errno == EACCES)
			return text__keepf(
				"tracepoints need %s to be readable; run as root, or with --vm",
				path);
	}
	return NULL;
}

const char *event__lack(const char *event)
{
	static VEC(struct probe {
		const char *event;
		const char *lack;
	}) probes;
	int fd;

	vec_for_each(probe, &probes) {
		if (streq(probe->event, event))
			return probe->lack;
	}
	/* It stays open: enabling a tracepoint anew for each case would cost a grace period. */
	fd = event__count(event, 0, -1, NULL);
	if (fd >= 0)
		ioctl(fd, PERF_EVENT_IOC_DISABLE, 0);
	*vec_push(&probes) =
		(struct probe){ text__keep(event), fd < 0	      ? explain(event, -fd) :
						   strchr(event, ':') ? find_unreadable() :
									NULL };
	return probes.at[probes.len - 1].lack;
}
