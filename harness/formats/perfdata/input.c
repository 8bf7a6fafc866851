// SPDX-License-Identifier: GPL-2.0-only
#include "formats/perfdata/input.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "formats/perfdata/read_ahead.h"

/* Small enough to stay in the processor's cache between the kernel's copy and our reading. */
#define CHUNK_SIZE ((size_t)256 << 10)
#define CHUNK_ALIGNMENT 4096
/* A thread and its buffers cost about as much as it saves on a stretch of this size. */
#define LONG_STRETCH ((u64)16 << 20)

/* Reads land here. The room before it takes the unconsumed end of the last chunk. */
static u8 *chunk_of(const struct input *input)
{
	u8 *start = input->buffer + INPUT_MAX_FILL;

	return start + (-(uintptr_t)start & (CHUNK_ALIGNMENT - 1));
}

void input__init(struct input *input)
{
	*input = (struct input){ .fd = -1 };
	input->buffer = xreallocarray(NULL, INPUT_MAX_FILL + CHUNK_ALIGNMENT + CHUNK_SIZE, 1);
	input__select(input, 0, 0);
}

void input__exit(struct input *input)
{
	read_ahead__stop(input->ahead);
	cleanup_close(&input->fd);
	free(input->buffer);
}

void input__select(struct input *input, u64 offset, u64 size)
{
	read_ahead__stop(input->ahead);
	input->ahead = NULL;
	input->window.at = input->window.end = chunk_of(input);
	input->position = offset;
	input->limit = offset + size;
}

int input__attach(struct input *input, int fd)
{
	off_t origin = lseek(fd, 0, SEEK_CUR);
	struct stat status;

	input__select(input, 0, UINT64_MAX);
	cleanup_close(&input->fd);
	input->fd = fd;
	if (fstat(fd, &status))
		return -errno;
	/* The files of /proc claim to be empty, and are read as streams. */
	input->seekable = S_ISREG(status.st_mode) && origin >= 0 && origin < status.st_size;
	input->origin = input->seekable ? (u64)origin : 0;
	input->size = input->seekable ? (u64)(status.st_size - origin) : 0;
	return 0;
}

static ssize_t read_some(const struct input *input, void *to, size_t size, u64 offset)
{
	struct pollfd readable = { .fd = input->fd, .events = POLLIN };

	for (;;) {
		ssize_t got = input->seekable ?
				      pread(input->fd, to, size, (off_t)(input->origin + offset)) :
				      read(input->fd, to, size);

		if (got >= 0)
			return got;
		/* Whoever shares standard input may have made it non-blocking. */
		if (errno == EAGAIN)
			poll(&readable, 1, -1);
		else if (errno != EINTR)
			return -errno;
	}
}

/* False if that did not fill the window. Plain reads then go on, and meet any error themselves. */
static bool fill_from_ahead(struct input *input, size_t size)
{
	size_t kept = byte_window__size(&input->window);
	u64 left = input->seekable ? excess(MIN(input->limit, input->size), input->position) : 0;
	ssize_t got;
	u8 *piece;

	if (!input->ahead && left >= LONG_STRETCH)
		input->ahead = read_ahead__start(input->fd, input->origin + input->position, left,
						 INPUT_MAX_FILL);
	got = input->ahead ? read_ahead__next(input->ahead, &piece) : 0;
	if (got <= 0 || kept + (size_t)got < size)
		return false;
	input->window.at = memcpy(piece - kept, input->window.at, kept);
	input->window.end = piece + got;
	input->position += (u64)got;
	return true;
}

int input__fill(struct input *input, size_t size)
{
	size_t kept = byte_window__size(&input->window);
	u8 *chunk = chunk_of(input), *end = chunk;

	if (kept >= size || fill_from_ahead(input, size))
		return 0;
	input->window.at = memmove(chunk - kept, input->window.at, kept);
	input->window.end = end;
	read_ahead__stop(input->ahead);
	input->ahead = NULL;
	while (byte_window__size(&input->window) < size && input->position < input->limit) {
		size_t room = CHUNK_SIZE - (size_t)(end - chunk);
		ssize_t got = read_some(input, end, MIN(room, input->limit - input->position),
					input->position);

		if (got <= 0)
			return (int)got;
		end += got;
		input->window.end = end;
		input->position += (u64)got;
	}
	return 0;
}

int input__consume(struct input *input, void *to, u64 size)
{
	while (size) {
		int err = input__fill(input, 1);
		size_t step = MIN(size, byte_window__size(&input->window));

		if (err || !step)
			return err ? err : -ENODATA;
		if (to)
			to = mempcpy(to, input->window.at, step);
		input->window.at += step;
		size -= step;
	}
	return 0;
}

int input__read_at(const struct input *input, void *to, size_t size, u64 offset)
{
	for (size_t done = 0; done < size;) {
		ssize_t got = read_some(input, (u8 *)to + done, size - done, offset + done);

		if (got <= 0)
			return got ? (int)got : -ENODATA;
		done += (size_t)got;
	}
	return 0;
}

static int open_unlinked(void)
{
	const char *folder = getenv("TMPDIR");
	char *path __free = xasprintf("%s/perftorture.XXXXXX", folder && *folder ? folder : "/tmp");
	int fd = mkostemp(path, O_CLOEXEC);

	if (fd < 0)
		return -errno;
	unlink(path);
	return fd;
}

int input__spool(struct input *input)
{
	int copy = open_unlinked(), err = 0;

	if (copy < 0)
		return copy;
	while (!err && byte_window__size(&input->window)) {
		err = file__write_all(copy, input->window.at, byte_window__size(&input->window));
		input->window.at = input->window.end;
		if (!err)
			err = input__fill(input, 1);
	}
	if (err) {
		close(copy);
		return err;
	}
	lseek(copy, 0, SEEK_SET);
	return input__attach(input, copy);
}
