// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/ring_copy.h"

#include <fcntl.h>
#include <unistd.h>

#include "oracles/tap/observations.h"

/* Small, since there are several for each ring, and can be thousands of rings. */
#define BLOCK_BYTES (16u << 10)

char *ring_copy__path(const char *dir, size_t ring)
{
	return xasprintf("%s/" TAP_FOLDER "/%zu", dir, ring);
}

void ring_copy__open(struct ring_copy *copy, const char *dir, size_t ring)
{
	char *path __free = ring_copy__path(dir, ring);

	*copy = (struct ring_copy){ .fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) };
	copy->damaged = copy->fd < 0;
}

void ring_copy__close(struct ring_copy *copy)
{
	cleanup_close(&copy->fd);
	free(copy->block);
	copy->block = NULL;
}

const u8 *ring_copy__at(struct ring_copy *copy, u64 offset, size_t size)
{
	ssize_t got;

	if (offset >= copy->block_offset && offset + size <= copy->block_offset + copy->block_size)
		return copy->block + (offset - copy->block_offset);
	if (copy->room < MAX(size, BLOCK_BYTES)) {
		copy->room = MAX(2 * size, BLOCK_BYTES);
		copy->block = xreallocarray(copy->block, copy->room, 1);
	}
	got = pread(copy->fd, copy->block, copy->room, (off_t)offset);
	copy->block_offset = offset;
	copy->block_size = got > 0 ? (size_t)got : 0;
	return copy->block_size >= size ? copy->block : NULL;
}

static enum ring_item refuse(struct ring_copy *copy)
{
	copy->damaged = true;
	return RING_END;
}

static enum ring_item next_look(struct ring_copy *copy)
{
	const u8 *bytes = ring_copy__at(copy, copy->next_offset, sizeof(copy->look));
	struct look *look = &copy->look;

	if (!bytes)
		return copy->block_size ? refuse(copy) : RING_END;
	memcpy(look, bytes, sizeof(*look));
	if (look->head > LAST_PLACE || look->from < copy->next_place || look->from > look->head ||
	    look->bytes > look->head - look->from)
		return refuse(copy);
	copy->next_place = look->from;
	copy->next_offset += sizeof(*look);
	return RING_LOOK;
}

enum ring_item ring_copy__next(struct ring_copy *copy)
{
	u64 left = copy->look.from + copy->look.bytes - copy->next_place;

	if (copy->damaged)
		return RING_END;
	if (!left)
		return next_look(copy);
	copy->place = copy->next_place;
	copy->offset = copy->next_offset;
	copy->bytes = ring_copy__at(copy, copy->offset, sizeof(copy->header));
	if (!copy->bytes)
		return refuse(copy);
	memcpy(&copy->header, copy->bytes, sizeof(copy->header));
	if (copy->header.size < sizeof(copy->header) || copy->header.size > left)
		return refuse(copy);
	copy->bytes = ring_copy__at(copy, copy->offset, copy->header.size);
	copy->next_place += copy->header.size;
	copy->next_offset += copy->header.size;
	return copy->bytes ? RING_RECORD : refuse(copy);
}
