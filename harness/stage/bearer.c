// SPDX-License-Identifier: GPL-2.0-only
#include "stage/bearer.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "util/file.h"

static const struct bearer bearers[] = {
	[CARRIER_SYSCALL] = { "syscall",
			      "raw_syscalls:sys_enter",
			      true,
			      { { "args", 6 }, { "id", 1 } } },
	[CARRIER_FAULT] = { "fault", "page-faults" },
	[CARRIER_PORT] = { "port", "kvm:kvm_pio", true, { { "val", 1 }, { "port", 1 } } },
	[CARRIER_NESTED] = { "nested",
			     "kvm:kvm_nested_vmenter",
			     true,
			     { { "event_inj", 1 }, { "nested_rip", 1 } } },
};

static const char *const tracefs_places[] = { "/sys/kernel/tracing", "/sys/kernel/debug/tracing" };

const struct bearer *bearer__of(enum carrier carrier)
{
	return &bearers[carrier];
}

int bearer__carrier(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(bearers); i++) {
		if (streq(bearers[i].carrier, name))
			return (int)i;
	}
	return -1;
}

const char *bearer__filter(const struct ledger *ledger)
{
	char filter[32];

	snprintf(filter, sizeof(filter), "id==%u", ledger->syscall);
	return ledger->carrier == CARRIER_SYSCALL ? text__keep(filter) : NULL;
}

long tracefs__id(const char *event)
{
	char *folder __free = text__replace(event, ":", "/");
	long err = -ENOENT;

	for (size_t i = 0; i < ARRAY_SIZE(tracefs_places); i++) {
		char *path __free = xasprintf("%s/events/%s/id", tracefs_places[i], folder);
		long id = file__read_long(path, -1);

		if (id >= 0)
			return id;
		if (errno == EACCES)
			err = -EACCES;
	}
	return err;
}

int bearer__open(const char *event, pid_t pid, int cpu, const char *filter)
{
	bool tracepoint = strchr(event, ':');
	long id = tracepoint ? tracefs__id(event) : PERF_COUNT_SW_PAGE_FAULTS;
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = tracepoint ? PERF_TYPE_TRACEPOINT : PERF_TYPE_SOFTWARE,
		.config = (u64)id,
		/* Asks for the same privilege as a recording does. */
		.sample_type = tracepoint ? PERF_SAMPLE_RAW : 0,
		.inherit = pid >= 0,
		.exclude_kernel = !tracepoint,
		.exclude_hv = !tracepoint,
	};
	int fd, err;

	if (id < 0)
		return (int)id;
	fd = (int)syscall(SYS_perf_event_open, &attr, pid, cpu, -1, PERF_FLAG_FD_CLOEXEC);
	if (fd >= 0 && (!filter || !ioctl(fd, PERF_EVENT_IOC_SET_FILTER, filter)))
		return fd;
	err = -errno;
	cleanup_close(&fd);
	return err;
}

bool bearer__has_bpf(int fd)
{
	struct perf_event_query_bpf query = {};

	ioctl(fd, PERF_EVENT_IOC_QUERY_BPF, &query);
	return query.prog_cnt;
}
