// SPDX-License-Identifier: GPL-2.0-only
/*
 * A recorder on libbpf's perf_buffer that prints perftorture's line protocol.
 * It needs Linux 6.0 and libbpf 1.0.
 *
 * Usage: recorder OBJECT PAGES SYSCALL RUN PID[,PID...]
 *
 * It ends on SIGINT or SIGTERM, or when the first PID does.
 */
#include <bpf/libbpf.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "stamp.h"

struct sample {
	struct perf_event_header header;
	__u32 size;
	char data[];
};

struct lost {
	struct perf_event_header header;
	__u64 id, count;
};

static void check(bool ok, const char *what)
{
	if (ok)
		return;
	fprintf(stderr, "cannot %s: %s\n", what, strerror(errno));
	exit(EXIT_FAILURE);
}

static enum bpf_perf_event_ret print_record(void *unused, int cpu, struct perf_event_header *record)
{
	struct stamp stamp;

	if (record->type == PERF_RECORD_LOST)
		printf("lost count=%llu cpu=%d\n", ((struct lost *)record)->count, cpu);
	if (record->type != PERF_RECORD_SAMPLE)
		return LIBBPF_PERF_EVENT_CONT;
	/* The data follows a size of 4 bytes, and so is not aligned. */
	memcpy(&stamp, ((struct sample *)record)->data, sizeof(stamp));
	printf("sample id=%llu args=%llu,%llu,%llu,%llu,%llu,%llu pid=%u tid=%u cpu=%d time=%llu\n",
	       stamp.id, stamp.args[0], stamp.args[1], stamp.args[2], stamp.args[3], stamp.args[4],
	       stamp.args[5], stamp.pid, stamp.tid, cpu, stamp.time);
	return LIBBPF_PERF_EVENT_CONT;
}

/* Not perf_buffer__new(), whose events cannot be asked how much they have lost. */
static struct perf_buffer *open_rings(struct bpf_object *object, size_t pages)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_BPF_OUTPUT,
		.sample_type = PERF_SAMPLE_RAW,
		.read_format = PERF_FORMAT_LOST,
		.sample_period = 1,
		.wakeup_events = 1,
	};
	struct perf_buffer *rings =
		perf_buffer__new_raw(bpf_object__find_map_fd_by_name(object, "rings"), pages, &attr,
				     print_record, NULL, NULL);

	check(rings, "map the rings");
	return rings;
}

static struct bpf_link *attach(struct bpf_object *object, const struct wanted *wanted)
{
	struct bpf_map *filter = bpf_object__find_map_by_name(object, "filter");
	struct bpf_link *link;
	__u32 first = 0;

	check(!bpf_map__update_elem(filter, &first, sizeof(first), wanted, sizeof(*wanted), 0),
	      "set the filter");
	link = bpf_program__attach(bpf_object__next_program(object, NULL));
	check(link, "attach the program");
	return link;
}

static void read_rings(struct perf_buffer *rings)
{
	check(!perf_buffer__consume(rings), "read the rings");
	check(!fflush(stdout), "write");
}

/* A ring announces loss only before its next record, so the last loss shows only here. */
static void print_total(struct perf_buffer *rings)
{
	__u64 values[2], total = 0;

	for (size_t i = 0; i < perf_buffer__buffer_cnt(rings); i++) {
		check(read(perf_buffer__buffer_fd(rings, i), values, sizeof(values)) ==
			      sizeof(values),
		      "read a lost count");
		total += values[1];
	}
	printf("total count=%llu\n", total);
}

static int catch_signals(void)
{
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGTERM);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	return signalfd(-1, &signals, SFD_CLOEXEC);
}

static void record(struct perf_buffer *rings, struct bpf_link *link, pid_t pid)
{
	struct pollfd data = { perf_buffer__epoll_fd(rings), POLLIN };
	struct pollfd polls[] = { data,
				  { catch_signals(), POLLIN },
				  { (int)syscall(SYS_pidfd_open, pid, 0), POLLIN } };
	const struct pollfd *signalled = &polls[1], *target_gone = &polls[2];

	check(signalled->fd >= 0 && target_gone->fd >= 0, "watch the target");
	puts("perftorture-lines 1");
	fputs("ready\n", stderr);
	while (!signalled->revents && !target_gone->revents) {
		read_rings(rings);
		check(poll(polls, 3, -1) >= 0 || errno == EINTR, "poll");
	}
	bpf_link__destroy(link);
	/* Whatever ended the loop, the rings may be full. */
	read_rings(rings);
	print_total(rings);
	check(!fflush(stdout), "write");
}

int main(int argc, char **argv)
{
	struct bpf_object *object;
	struct perf_buffer *rings;
	struct wanted wanted;

	if (argc != 6) {
		fputs("Usage: recorder OBJECT PAGES SYSCALL RUN PID[,PID...]\n", stderr);
		return EXIT_FAILURE;
	}
	wanted = (struct wanted){ (__u32)strtoul(argv[3], NULL, 10),
				  (__u32)strtoul(argv[4], NULL, 10) };
	object = bpf_object__open(argv[1]);
	check(object && !bpf_object__load(object), "load the program");
	rings = open_rings(object, strtoul(argv[2], NULL, 10));
	record(rings, attach(object, &wanted), (pid_t)strtol(argv[5], NULL, 10));
	return EXIT_SUCCESS;
}
