// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/file.h"
#include "base/version.h"
#include "formats/perfdata/abi.h"
#include "run/machine/machine.h"

#define KERNEL_LOG_LIMIT (1 << 20)

const struct machine *machine__get(void)
{
	static struct machine machine;
	static struct utsname system;

	if (!machine.kernel) {
		uname(&system);
		machine.kernel = system.release;
		cpus__allowed(&machine.allowed);
		cpus__online(&machine.online);
		machine.page_size = (u64)sysconf(_SC_PAGESIZE);
		machine.is_guest = streq(getenv("PERFTORTURE_GUEST"), "1");
	}
	return &machine;
}

u64 machine__sample_rate(void)
{
	return (u64)file__read_long("/proc/sys/kernel/perf_event_max_sample_rate", 0);
}

u64 machine__mlock_bytes(void)
{
	return (u64)file__read_long("/proc/sys/kernel/perf_event_mlock_kb", 0) << 10;
}

long machine__paranoid(void)
{
	return file__read_long("/proc/sys/kernel/perf_event_paranoid", 2);
}

/* By trying, since distributions backport. The version decides only where no event will open. */
static bool probe_lost_counts(void)
{
	const struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_DUMMY,
		.read_format = ABI_FORMAT_LOST,
		.disabled = 1,
		.exclude_kernel = 1,
		.exclude_hv = 1,
	};
	int fd __close = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);

	return fd >= 0 || (errno != EINVAL && version__at_least(machine__get()->kernel, "6.0"));
}

bool machine__counts_loss(void)
{
	static bool probed, counts;

	if (!probed)
		counts = probe_lost_counts();
	probed = true;
	return counts;
}

/* By trying, since the root of a user namespace has every capability, and no use for this one. */
bool machine__may_lock_all(void)
{
	struct rlimit before, none;
	bool may;

	getrlimit(RLIMIT_MEMLOCK, &before);
	none = (struct rlimit){ 0, before.rlim_max };
	setrlimit(RLIMIT_MEMLOCK, &none);
	may = !syscall(SYS_mlock, NULL, 0L);
	setrlimit(RLIMIT_MEMLOCK, &before);
	return may;
}

int kernel_log__open(void)
{
	int fd = open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	if (fd >= 0)
		lseek(fd, 0, SEEK_END);
	return fd;
}

char *kernel_log__read(int fd)
{
	char entry[8192], *log = NULL;
	size_t size = 0;
	FILE *out = open_memstream(&log, &size);
	ssize_t got;

	/* EPIPE only says that some entries were overwritten before we came to them. */
	while (out && fd >= 0 && ftell(out) < KERNEL_LOG_LIMIT &&
	       ((got = read(fd, entry, sizeof(entry) - 1)) > 0 || errno == EPIPE)) {
		const char *text;

		entry[MAX(got, 0)] = '\0';
		text = strchr(entry, ';');
		if (text)
			fputs(text + 1, out);
	}
	if (out)
		fclose(out);
	return log;
}
