// SPDX-License-Identifier: GPL-2.0-only
#include "formats/perfdata/read_ahead.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#define PIECE_SIZE ((size_t)512 << 10)
#define PIECES 8
/* The one that the caller reads, and the one before it. */
#define PIECES_HELD 2

struct read_ahead {
	int fd;
	u64 offset, end;
	size_t headroom, taken;
	pthread_t thread;
	sem_t empty, full;
	atomic_bool stopping;
	ssize_t sizes[PIECES];
	u8 *buffer;
};

static u8 *piece_at(const struct read_ahead *ahead, size_t index)
{
	return ahead->buffer + index % PIECES * (ahead->headroom + PIECE_SIZE) + ahead->headroom;
}

static void *read_pieces(void *context)
{
	struct read_ahead *ahead = context;
	ssize_t got = 1;

	for (size_t i = 0; got > 0; i++) {
		while (sem_wait(&ahead->empty))
			;
		if (ahead->stopping)
			break;
		got = pread(ahead->fd, piece_at(ahead, i),
			    MIN(PIECE_SIZE, ahead->end - ahead->offset), (off_t)ahead->offset);
		ahead->sizes[i % PIECES] = got < 0 ? -errno : got;
		ahead->offset += (u64)got;
		sem_post(&ahead->full);
	}
	return NULL;
}

struct read_ahead *read_ahead__start(int fd, u64 offset, u64 size, size_t headroom)
{
	struct read_ahead *ahead = xcalloc(1, sizeof(*ahead));
	sigset_t all, before;
	int err;

	*ahead = (struct read_ahead){ fd, offset, offset + size, headroom };
	ahead->buffer = xreallocarray(NULL, PIECES, headroom + PIECE_SIZE);
	sem_init(&ahead->empty, 0, PIECES);
	sem_init(&ahead->full, 0, 0);
	/* Signals are for the caller's thread. */
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	err = pthread_create(&ahead->thread, NULL, read_pieces, ahead);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	if (!err)
		return ahead;
	free(ahead->buffer);
	free(ahead);
	return NULL;
}

ssize_t read_ahead__next(struct read_ahead *ahead, u8 **piece)
{
	if (ahead->taken >= PIECES_HELD)
		sem_post(&ahead->empty);
	while (sem_wait(&ahead->full))
		;
	*piece = piece_at(ahead, ahead->taken);
	return ahead->sizes[ahead->taken++ % PIECES];
}

void read_ahead__stop(struct read_ahead *ahead)
{
	if (!ahead)
		return;
	ahead->stopping = true;
	sem_post(&ahead->empty);
	pthread_join(ahead->thread, NULL);
	free(ahead->buffer);
	free(ahead);
}
