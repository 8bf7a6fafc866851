/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The tap's copy of one ring: a file of looks, each followed by the whole records that were
 * copied at it. It is in the byte order of the machine that wrote it.
 */
#ifndef TAP_RING_COPY_H
#define TAP_RING_COPY_H

#include <linux/perf_event.h>

#include "base/util.h"

#define TAP_FOLDER "tap"
/* Beyond any real place, and low enough for sums of places not to wrap. */
#define LAST_PLACE (1ULL << 52)

/* A place in a ring is a count of the bytes that were written to it before. */
struct look {
	u64 microseconds; /* since the first ring was mapped */
	u64 tail, head;
	u64 files;	 /* of its output that the recorder had begun */
	u64 from, bytes; /* what follows; what lies between that and the last was not copied */
};

/* For the caller to free. */
char *ring_copy__path(const char *dir, size_t ring);

/* Reads one in order. */
struct ring_copy {
	struct look look; /* the latest */
	/* The latest record. Its bytes last until the next call. */
	struct perf_event_header header;
	const u8 *bytes;
	u64 place, offset; /* in the ring, and in the file */
	bool damaged;

	int fd;
	u64 next_place, next_offset;
	u8 *block;
	u64 block_offset;
	size_t block_size, room;
};

enum ring_item {
	RING_END, /* or damage */
	RING_LOOK,
	RING_RECORD,
};

/* One that cannot be opened reads as damaged. */
void ring_copy__open(struct ring_copy *copy, const char *dir, size_t ring);
void ring_copy__close(struct ring_copy *copy);
enum ring_item ring_copy__next(struct ring_copy *copy);
/* Any part of the file, until the next call; NULL if it is not there. */
const u8 *ring_copy__at(struct ring_copy *copy, u64 offset, size_t size);

#endif
