/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The compressed records of one file are pieces of one zstd stream, cut without
 * regard to the records inside. This joins them, in memory of fixed size.
 */
#ifndef PERFDATA_UNPACK_H
#define PERFDATA_UNPACK_H

#include <zstd.h>

#include "formats/perfdata/bytes.h"

/* Zeroed, it is ready for the first piece of a stream. */
struct unpacker {
	struct byte_window window; /* decompressed */
	ZSTD_DStream *stream;
	ZSTD_inBuffer piece;
	bool holds_output; /* zstd may have more to give, without more input */
	bool inside_block;
	u8 *buffer;
};

/* The next piece. It must stay in place until unpacker__fill() comes up short. */
void unpacker__feed(struct unpacker *unpacker, const void *piece, size_t size);
/*
 * Widens the window to size bytes, at most a record's, or to all that the pieces
 * so far hold. What it holds may move. An error has zstd's words.
 */
int unpacker__fill(struct unpacker *unpacker, size_t size);
/* Frees it, and leaves it zeroed. */
void unpacker__reset(struct unpacker *unpacker);

#endif
