/* SPDX-License-Identifier: GPL-2.0-only */
/* A file or a stream, seen through one buffer of fixed size. Errors are negative errnos. */
#ifndef PERFDATA_INPUT_H
#define PERFDATA_INPUT_H

#include "formats/perfdata/bytes.h"

/* The most that can be asked for at once: more than any record holds. */
#define INPUT_MAX_FILL ((size_t)64 << 10)

struct input {
	struct byte_window window;
	u64 position; /* the offset of window.end */
	u64 limit;    /* the offset at which reading stops */
	u64 size;     /* if seekable */
	u64 origin;   /* where offset 0 lies in fd: standard input may come part read */
	bool seekable;
	int fd;
	u8 *buffer;
	struct read_ahead
		*ahead; /* while a long stretch is read; the window is then in its pieces */
};

void input__init(struct input *input);
/* Starts on a descriptor, which the input then owns, even if this fails. */
int input__attach(struct input *input, int fd);
void input__exit(struct input *input);

/* Widens the window to size bytes, or to all that is left. What it holds may move. */
int input__fill(struct input *input, size_t size);
/* Consumes size bytes, and copies them unless to is NULL. -ENODATA if there are fewer. */
int input__consume(struct input *input, void *to, u64 size);

/* Makes a stream seekable, by copying it to an unlinked file. Nothing may have been consumed. */
int input__spool(struct input *input);
/* Confines a seekable input to size bytes at offset, and goes to the first. */
void input__select(struct input *input, u64 offset, u64 size);
/* Reads from a seekable input, and leaves its window alone. -ENODATA past the end. */
int input__read_at(const struct input *input, void *to, size_t size, u64 offset);

/* The offset of the next byte to be consumed. */
static inline u64 input__offset(const struct input *input)
{
	return input->position - byte_window__size(&input->window);
}

#endif
