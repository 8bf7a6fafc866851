/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The short way through a flood. A ring is written out in one piece, so a sample
 * mostly has the header, the id and the size of raw data that the last one had.
 * Then it is well-formed because that one was, and only its values need copying.
 */
#ifndef PERFDATA_REPEAT_H
#define PERFDATA_REPEAT_H

#include "formats/perfdata/events.h"

/* Zeroed, it matches nothing. */
struct repeat {
	uintptr_t end; /* of the window that the samples lie in */
	struct layout layout;
	u8 raw_size_at;
	/* As stored. An absent id or size has offset 0, and compares the header again. */
	u64 header, id;
	u32 raw_size;
	u64 offset_step; /* 0 within compressed data */
};

/* Takes a sample in this machine's byte order, which has been parsed, as the pattern. */
static inline void repeat__arm(struct repeat *repeat, const struct perfdata_record *sample,
			       const struct event *event, const u8 *end)
{
	const u8 *bytes = sample->bytes;

	if (event->tail_fields & ~(u64)PERF_SAMPLE_RAW)
		return;
	repeat->end = (uintptr_t)end;
	repeat->layout = event->sample;
	repeat->raw_size_at = event->tail_fields ? event->sample.size : 0;
	repeat->header = load64(bytes, false);
	repeat->id = load64(bytes + event->sample.id, false);
	repeat->raw_size = load32(bytes + repeat->raw_size_at, false);
	repeat->offset_step = sample->compressed ? 0 : sample->size;
}

/* Whether a repeat follows these bytes, which are the pattern or a repeat of it. */
static inline bool repeat__follows(const struct repeat *repeat, const u8 *bytes, size_t size)
{
	return (uintptr_t)bytes + 2 * size < repeat->end &&
	       load64(bytes + size, false) == repeat->header &&
	       load64(bytes + size + repeat->layout.id, false) == repeat->id &&
	       load32(bytes + size + repeat->raw_size_at, false) == repeat->raw_size;
}

/* Turns a sample into the repeat that lies so many after it. */
static inline void repeat__advance(const struct repeat *repeat, struct perfdata_record *sample,
				   size_t count)
{
	size_t distance = count * sample->size;

	sample->bytes = (const u8 *)sample->bytes + distance;
	sample->offset += count * repeat->offset_step;
	if (repeat->raw_size_at)
		sample->raw = (const u8 *)sample->raw + distance;
	layout__load(&repeat->layout, sample->bytes, false, sample);
}

#endif
