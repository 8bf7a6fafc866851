// SPDX-License-Identifier: GPL-2.0-only
/* Starts that many idle threads, says so, and waits to be killed. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *idle(void *unused)
{
	for (;;)
		pause();
	return unused;
}

int main(int argc, char **argv)
{
	pthread_attr_t attr;
	pthread_t thread;

	pthread_attr_init(&attr);
	pthread_attr_setstacksize(&attr, 256 << 10);
	for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : 0; left > 0; left--) {
		if (pthread_create(&thread, &attr, idle, NULL))
			return 1;
	}
	puts("ready");
	fflush(stdout);
	idle(NULL);
}
