/* SPDX-License-Identifier: GPL-2.0-only */
/* The hashes of the latest so-many records of a sequence, in which each can be found again. */
#ifndef TAP_HASH_WINDOW_H
#define TAP_HASH_WINDOW_H

#include "base/util.h"

#define NOT_FOUND UINT64_MAX

struct hash_window {
	u64 size;  /* a power of two */
	u64 count; /* that have ever been added; each is known by its number among those */
	u64 *hashes, *newest, *older;
};

u64 record__hash(const u8 *bytes, size_t size);

void hash_window__open(struct hash_window *window, u64 size);
void hash_window__close(struct hash_window *window);
/* Returns its number. */
u64 hash_window__add(struct hash_window *window, u64 hash);
/* The newest with that hash; then, given that number, the one before it. */
u64 hash_window__find(const struct hash_window *window, u64 hash, u64 before);

static inline u64 hash_window__slot(const struct hash_window *window, u64 number)
{
	return number & (window->size - 1);
}

static inline bool hash_window__is(const struct hash_window *window, u64 number, u64 hash)
{
	return number < window->count && window->count - number <= window->size &&
	       window->hashes[hash_window__slot(window, number)] == hash;
}

#endif
