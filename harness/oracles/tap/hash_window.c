// SPDX-License-Identifier: GPL-2.0-only
#include "oracles/tap/hash_window.h"

/* Of one chain. Only a run of equal records is longer, and any of those will do. */
#define MOST_STEPS 32

u64 record__hash(const u8 *bytes, size_t size)
{
	u64 hash = size, word;

	for (size_t at = 0; at + sizeof(word) <= size; at += sizeof(word)) {
		memcpy(&word, bytes + at, sizeof(word));
		hash = ((hash << 29 | hash >> 35) ^ word) * 0x9e3779b97f4a7c15ULL;
	}
	return mix64(hash);
}

void hash_window__open(struct hash_window *window, u64 size)
{
	*window = (struct hash_window){ size, 0, xcalloc(size, sizeof(u64)),
					xcalloc(size, sizeof(u64)), xcalloc(size, sizeof(u64)) };
}

void hash_window__close(struct hash_window *window)
{
	free(window->hashes);
	free(window->newest);
	free(window->older);
}

/* The chains hold 1 + a number, so that 0 ends them. */
u64 hash_window__add(struct hash_window *window, u64 hash)
{
	u64 slot = hash_window__slot(window, window->count);
	u64 *newest = &window->newest[hash_window__slot(window, hash)];

	window->hashes[slot] = hash;
	window->older[slot] = *newest;
	*newest = ++window->count;
	return window->count - 1;
}

u64 hash_window__find(const struct hash_window *window, u64 hash, u64 before)
{
	u64 link = before == NOT_FOUND ? window->newest[hash_window__slot(window, hash)] :
					 window->older[hash_window__slot(window, before)];

	for (int steps = 0; link && window->count - link < window->size && steps < MOST_STEPS;
	     steps++) {
		if (window->hashes[hash_window__slot(window, link - 1)] == hash)
			return link - 1;
		link = window->older[hash_window__slot(window, link - 1)];
	}
	return NOT_FOUND;
}
