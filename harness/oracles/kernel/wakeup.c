// SPDX-License-Identifier: GPL-2.0-only
/*
 * A reader that reads only when it is woken must get each round's records. All the rounds together
 * stay below half a ring, where the kernel would wake it anyway.
 */
#include <fcntl.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "oracles/kernel/experiment.h"

#define RING_BYTES (256u << 10)
#define MOST_ROUNDS 100u
#define WAKEUP_EVENTS 7u
#define WATERMARK 1000u

/*
 * poll() alone would find the ring's flag set although nobody had been woken. An edge-triggered
 * epoll looks at that flag only after a wake-up.
 */
static void listen_to(struct lab *lab, int epoll, int fd, struct sampler *sampler)
{
	lab__must(lab, "epoll_ctl",
		  epoll_ctl(epoll, EPOLL_CTL_ADD, fd,
			    &(struct epoll_event){ EPOLLIN | EPOLLET, .data.ptr = sampler }));
}

/* Returns the descriptor from which the signals of all the rings can be read. */
static int ask_for_signals(struct sampler *all)
{
	struct lab *lab = all->lab;
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, SIGIO);
	sigprocmask(SIG_BLOCK, &set, NULL);
	for_each_sampler(each, all) {
		lab__must(lab, "F_SETOWN", fcntl(each->fd, F_SETOWN, getpid()));
		lab__must(lab, "O_ASYNC", fcntl(each->fd, F_SETFL, O_ASYNC));
	}
	return (int)lab__must(lab, "signalfd", signalfd(-1, &set, SFD_NONBLOCK));
}

static u64 behind(struct sampler *all, u64 due)
{
	u64 rings = 0;

	for_each_sampler(each, all)
		rings += each->samples < due;
	return rings;
}

static void read_when_woken(struct sampler *all, int epoll, int signals, u64 due)
{
	struct signalfd_siginfo info;
	double deadline = deadline__in(LAB_SECONDS);
	struct epoll_event woken;

	while (behind(all, due)) {
		int left = deadline__ms_left(deadline);

		if (epoll_wait(epoll, &woken, 1, left) <= 0) {
			if (!left)
				return;
			continue;
		}
		deadline = deadline__in(LAB_SECONDS);
		if (woken.data.ptr) {
			sampler__drain(woken.data.ptr);
		} else if (read(signals, &info, sizeof(info)) > 0) {
			for_each_sampler(each, all)
				sampler__drain(each);
		}
	}
}

/* The first sample that takes a ring past the next multiple of its watermark. */
static u64 next_crossing(const struct sampler *sampler, u64 samples)
{
	return (samples * sampler->sample_bytes / WATERMARK + 1) * WATERMARK /
		       sampler->sample_bytes +
	       1;
}

static void miss_none(struct lab *lab, bool by_watermark, bool by_signal)
{
	struct perf_event_attr attr = lab__sampling(lab);
	int epoll = (int)lab__must(lab, "epoll_create1", epoll_create1(0)), signals = -1;
	struct sampler *all;
	u64 due = 1, missed = 0;

	attr.watermark = by_watermark;
	attr.wakeup_events = by_watermark ? WATERMARK : WAKEUP_EVENTS;
	all = samplers__open(lab, attr, RING_BYTES);
	samplers__take_first(all);
	if (by_signal) {
		signals = ask_for_signals(all);
		listen_to(lab, epoll, signals, NULL);
	} else {
		for_each_sampler(each, all)
			listen_to(lab, epoll, each->fd, each);
	}
	for (u64 round = 1; !missed && round <= MIN(lab->rounds, MOST_ROUNDS); round++) {
		u64 before = due;

		due = by_watermark ? next_crossing(all, before) : round * WAKEUP_EVENTS;
		for_each_stream(i, lab)
			ledger__order(&lab->ledger->slots[i], ORDER_BURST, due - before);
		read_when_woken(all, epoll, signals, due);
		run__await_streams(lab->run);
		/* A stream that was held up is no fault of the kernel's. */
		read_when_woken(all, epoll, signals, due);
		missed = behind(all, due);
	}
	lab__equal(lab, "wakeup", "rings whose consumer was due a wake-up, and got none", missed,
		   0);
	samplers__balance(all);
}

static void count_poll(struct lab *lab)
{
	miss_none(lab, false, false);
}
EXPERIMENT(by_count_poll, "wakeup-count-poll", count_poll);

static void count_signal(struct lab *lab)
{
	miss_none(lab, false, true);
}
EXPERIMENT(by_count_signal, "wakeup-count-signal", count_signal);

static void watermark_poll(struct lab *lab)
{
	miss_none(lab, true, false);
}
EXPERIMENT(by_watermark_poll, "wakeup-watermark-poll", watermark_poll);

static void watermark_signal(struct lab *lab)
{
	miss_none(lab, true, true);
}
EXPERIMENT(by_watermark_signal, "wakeup-watermark-signal", watermark_signal);
