// SPDX-License-Identifier: GPL-2.0-only
#include "base/clock.h"

#include <time.h>

/* Whoever waits reads the clock this often, so a gap of twice that is time in which it did not run.
 */
#define SLICE_MS 250
#define LONGEST_GAP (2 * SLICE_MS / 1000.0)

double clock__now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock__running(void)
{
	static _Thread_local double last, running;
	double now = clock__now();

	running += MIN(now - last, LONGEST_GAP);
	last = now;
	return running;
}

double clock__slowdown(void)
{
	const char *text = getenv("PERFTORTURE_SLOWDOWN");
	double factor = text ? strtod(text, NULL) : 1;

	return factor > 0 && factor <= 1000 ? factor : 1;
}

double deadline__in(double seconds)
{
	return clock__running() + seconds * clock__slowdown();
}

int deadline__ms_left(double deadline)
{
	double left = (deadline - clock__running()) * 1000;

	return left <= 0 ? 0 : (int)MIN(left + 1, SLICE_MS);
}

bool deadline__poll(double deadline, struct pollfd *fds, nfds_t count)
{
	int left;

	do {
		left = deadline__ms_left(deadline);
		if (poll(fds, count, left) > 0)
			return true;
	} while (left);
	return false;
}

bool deadline__await(double deadline, bool (*holds)(void *context), void *context)
{
	struct timespec pause = { .tv_nsec = 100000 };

	while (!holds(context)) {
		if (!deadline__ms_left(deadline))
			return false;
		nanosleep(&pause, NULL);
		pause.tv_nsec = MIN(pause.tv_nsec * 2, 10000000);
	}
	return true;
}
