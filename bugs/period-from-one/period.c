// SPDX-License-Identifier: GPL-2.0-only
/* Raises the period of page faults from 1, and causes one. Leaving the CPU in between hides the
 * bug. */
#include <linux/perf_event.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define TRIES 20

/* The samples of one page fault, or -1. */
static long sample_one_fault(size_t page)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE,
					.size = sizeof(attr),
					.config = PERF_COUNT_SW_PAGE_FAULTS,
					.sample_period = 1,
					.exclude_kernel = 1 };
	volatile char *fresh = mmap(NULL, page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	int fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
	volatile struct perf_event_mmap_page *ring =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	unsigned long long period = 1000, head;

	if (ring == MAP_FAILED || fresh == MAP_FAILED)
		return -1;
	head = ring->data_head;
	if (ioctl(fd, PERF_EVENT_IOC_PERIOD, &period))
		return -1;
	(void)*fresh;
	return (long)((ring->data_head - head) / sizeof(struct perf_event_header));
}

int main(void)
{
	long samples = 0;

	/* The first try has page faults of its own. */
	for (int i = 0; i <= TRIES && samples >= 0 && (i < 2 || samples < 2); i++)
		samples = sample_one_fault((size_t)sysconf(_SC_PAGESIZE));
	if (samples < 0) {
		perror("cannot tell: no event can be sampled");
		return 4;
	}
	printf("one page fault gave %ld samples\n", samples);
	return samples > 1;
}
