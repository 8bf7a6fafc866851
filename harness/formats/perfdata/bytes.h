/* SPDX-License-Identifier: GPL-2.0-only */
/* Numbers at any alignment and in either byte order, and a cursor that cannot overrun. */
#ifndef PERFDATA_BYTES_H
#define PERFDATA_BYTES_H

#include <byteswap.h>

#include "base/util.h"

#define HOST_IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

static inline u16 load16(const u8 *at, bool swapped)
{
	u16 value;

	memcpy(&value, at, sizeof(value));
	return swapped ? bswap_16(value) : value;
}

static inline u32 load32(const u8 *at, bool swapped)
{
	u32 value;

	memcpy(&value, at, sizeof(value));
	return swapped ? bswap_32(value) : value;
}

static inline u64 load64(const u8 *at, bool swapped)
{
	u64 value;

	memcpy(&value, at, sizeof(value));
	return swapped ? bswap_64(value) : value;
}

/* Bytes that are in memory and have not been consumed. */
struct byte_window {
	const u8 *at, *end;
};

static inline size_t byte_window__size(const struct byte_window *window)
{
	return (size_t)(window->end - window->at);
}

/* Reading past the end yields zeros and sets overrun, so one check serves many reads. */
struct cursor {
	struct byte_window left;
	bool swapped;
	bool overrun;
};

/* Steps over count items. Returns the first, or NULL if they are not all there. */
static inline const u8 *cursor__take(struct cursor *cursor, u64 count, size_t item_size)
{
	const u8 *start = cursor->left.at;
	size_t size;

	if (__builtin_mul_overflow(count, item_size, &size) ||
	    size > byte_window__size(&cursor->left)) {
		cursor->left.at = cursor->left.end;
		cursor->overrun = true;
		return NULL;
	}
	cursor->left.at += size;
	return start;
}

static inline u32 cursor__u32(struct cursor *cursor)
{
	const u8 *at = cursor__take(cursor, 1, sizeof(u32));

	return at ? load32(at, cursor->swapped) : 0;
}

static inline u64 cursor__u64(struct cursor *cursor)
{
	const u8 *at = cursor__take(cursor, 1, sizeof(u64));

	return at ? load64(at, cursor->swapped) : 0;
}

static inline const char *cursor__string(struct cursor *cursor)
{
	size_t len = strnlen((const char *)cursor->left.at, byte_window__size(&cursor->left));
	const u8 *at = cursor__take(cursor, len + 1, 1);

	return at ? (const char *)at : "";
}

#endif
