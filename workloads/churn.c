// SPDX-License-Identifier: GPL-2.0-only
/* In each stream, one short-lived task after another continues its sequence. */
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "workloads/churn.h"
#include "workloads/workload.h"

#define STACK_BYTES (256 << 10)

struct life {
	struct stream stream;
	u64 stamps;
};

static void *live(void *argument)
{
	struct life *life = argument;

	life->stream.tid = (u32)gettid();
	for (u64 i = 0; i < life->stamps; i++)
		stream__stamp(&life->stream);
	return NULL;
}

static void live_as_thread(struct life *life, const pthread_attr_t *attr)
{
	pthread_t thread;

	errno = pthread_create(&thread, attr, live, life);
	if (errno)
		workload__give_up(life->stream.ledger, "pthread_create");
	pthread_join(thread, NULL);
}

static void live_as_process(struct life *life)
{
	pid_t child = fork();
	int status;

	if (!child) {
		live(life);
		_exit(0);
	}
	errno = child < 0 ? errno : 0;
	if (child < 0 || waitpid(child, &status, 0) != child || status)
		workload__give_up(life->stream.ledger, "a short-lived process failed");
}

static void burst(struct stream *stream, u64 events)
{
	struct life life = { .stream = *stream };
	pthread_attr_t attr;

	pthread_attr_init(&attr);
	pthread_attr_setstacksize(&attr, STACK_BYTES);
	for (; events; events -= life.stamps) {
		life.stamps = MIN(events, STAMPS_PER_LIFE);
		if (++stream->slot->generation % LIVES_PER_PROCESS)
			live_as_thread(&life, &attr);
		else
			live_as_process(&life);
	}
	pthread_attr_destroy(&attr);
}

static const struct workload churn = {
	.name = "churn",
	.summary = "threads and processes that are born, stamp and die",
	.syscall = SYS_getppid,
	.short_lived = true,
	.burst = burst,
};
REGISTER(workload, churn);
