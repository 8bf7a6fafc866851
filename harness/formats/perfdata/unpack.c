// SPDX-License-Identifier: GPL-2.0-only
#include "formats/perfdata/unpack.h"

#include "formats/perfdata/limits.h"

#define BUFFER_SIZE ((size_t)256 << 10)
#define BLOCK_HEADER_SIZE 3

void unpacker__feed(struct unpacker *unpacker, const void *piece, size_t size)
{
	if (!unpacker->stream) {
		unpacker->stream = ZSTD_createDStream();
		if (!unpacker->stream)
			die(EXIT_BROKEN, "out of memory");
		ZSTD_DCtx_setParameter(unpacker->stream, ZSTD_d_windowLogMax, MAX_ZSTD_WINDOW_LOG);
		unpacker->buffer = xreallocarray(NULL, BUFFER_SIZE, 1);
		unpacker->window.at = unpacker->window.end = unpacker->buffer;
	}
	unpacker->piece = (ZSTD_inBuffer){ .src = piece, .size = size };
}

static bool has_more(const struct unpacker *unpacker)
{
	return unpacker->piece.pos < unpacker->piece.size || unpacker->holds_output;
}

int unpacker__fill(struct unpacker *unpacker, size_t size)
{
	while (byte_window__size(&unpacker->window) < size && has_more(unpacker)) {
		ZSTD_outBuffer out = { .dst = unpacker->buffer, .size = BUFFER_SIZE };
		size_t wanted;

		out.pos = byte_window__size(&unpacker->window);
		memmove(unpacker->buffer, unpacker->window.at, out.pos);
		wanted = ZSTD_decompressStream(unpacker->stream, &out, &unpacker->piece);
		if (ZSTD_isError(wanted))
			return fail(-EBADMSG, "%s", ZSTD_getErrorName(wanted));
		unpacker->window =
			(struct byte_window){ unpacker->buffer, unpacker->buffer + out.pos };
		unpacker->holds_output = wanted && out.pos == out.size;
		/* perf never ends its frame, so a whole stream waits for a block's header. */
		unpacker->inside_block = wanted && wanted != BLOCK_HEADER_SIZE;
	}
	return 0;
}

void unpacker__reset(struct unpacker *unpacker)
{
	ZSTD_freeDStream(unpacker->stream);
	free(unpacker->buffer);
	*unpacker = (struct unpacker){};
}
