// SPDX-License-Identifier: GPL-2.0-only
/* refresh ID: allows the tracepoint of system calls ten overflows, twice. */
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static unsigned long long count_after_refresh(int fd)
{
	unsigned long long count;

	if (ioctl(fd, PERF_EVENT_IOC_REFRESH, 10))
		exit(4);
	for (int i = 0; i < 100; i++)
		syscall(SYS_getppid);
	if (read(fd, &count, sizeof(count)) < 0)
		exit(4);
	return count;
}

int main(int argc, char **argv)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_TRACEPOINT,
					.size = sizeof(attr),
					.config = strtoul(argv[argc - 1], NULL, 10),
					.sample_period = 1,
					.disabled = 1 };
	int fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
	unsigned long long first, second;

	if (fd < 0) {
		perror("cannot tell: perf_event_open");
		return 4;
	}
	first = count_after_refresh(fd);
	second = count_after_refresh(fd);
	printf("the count is %llu after one refresh, and %llu after two\n", first, second);
	return first ? second == first : 4;
}
