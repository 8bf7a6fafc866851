// SPDX-License-Identifier: GPL-2.0-only
#include "util/clock.h"

#include <time.h>

double clock__now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock__slowdown(void)
{
	const char *text = getenv("PERFTORTURE_SLOWDOWN");
	double factor = text ? strtod(text, NULL) : 1;

	return factor > 0 && factor <= 1000 ? factor : 1;
}

double deadline__in(double seconds)
{
	return clock__now() + seconds * clock__slowdown();
}

int deadline__ms_left(double deadline)
{
	double left = (deadline - clock__now()) * 1000;

	return left <= 0 ? 0 : (int)MIN(left + 1, INT_MAX);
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
