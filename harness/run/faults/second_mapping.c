// SPDX-License-Identifier: GPL-2.0-only
/*
 * Maps a ring twice and unmaps it, again and again, as a user who may lock nothing but
 * the allowance for perf. Whatever a mapping is charged must come back with its end.
 */
#include <linux/perf_event.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "run/run.h"

#define RING_PAGES 9u

/* Returns the number of the first round that was refused, or 0; -1 if it could not try. */
static long map_twice(u64 rounds)
{
	struct perf_event_attr attr = { PERF_TYPE_SOFTWARE, sizeof(attr), PERF_COUNT_SW_DUMMY,
					.exclude_kernel = 1 };
	int fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
	size_t size = RING_PAGES * machine__get()->page_size;

	if (fd < 0 || fault__limit(RLIMIT_MEMLOCK, 0, 0) || setuid(SPARE_UID))
		return -1;
	for (u64 round = 1; round <= rounds; round++) {
		void *first = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
		void *second = first == MAP_FAILED ? first :
						     mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);

		if (second == MAP_FAILED)
			return errno == EPERM && round > 1 ? (long)round : -1;
		munmap(second, size);
		munmap(first, size);
	}
	return 0;
}

static void use_up_allowance(struct run *run, struct injection *injection)
{
	const struct machine *machine = machine__get();
	u64 allowance = machine__mlock_bytes() * machine->online.len;
	/* Enough to use it up, should each round keep one ring's worth. */
	u64 rounds = allowance / (RING_PAGES * machine->page_size) + 2;
	long refused = -1;
	int line[2];
	pid_t child = pipe(line) ? -1 : fork();

	if (!child) {
		refused = map_twice(rounds);
		_exit(!!file__write_all(line[1], &refused, sizeof(refused)));
	}
	if (child < 0 || close(line[1]) || read(line[0], &refused, sizeof(refused)) < 0 ||
	    refused < 0)
		run__abandon(run, VERDICT_BROKEN, "a ring could not be mapped twice even once");
	waitpid(child, NULL, 0);
	close(line[0]);
	run__observe(run, kernel, .mappings = rounds, .failed_mapping = (u64)refused);
}

static const struct fault second_mapping = {
	.name = "second-mapping",
	.summary =
		"another user maps a ring twice and unmaps it, more often than its allowance has room for",
	.owes = "go on recording, while the kernel gives that allowance back each time",
	.moment = "middle",
	.intrusive = true,
	.needs = "memlock-limit",
	.before = use_up_allowance,
};
REGISTER(fault, second_mapping);
