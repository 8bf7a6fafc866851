/* SPDX-License-Identifier: GPL-2.0-only */
/* What the cache holds, and removing it. Only an entry with our name and form is seen. */
#ifndef CACHE_INVENTORY_H
#define CACHE_INVENTORY_H
#include <time.h>

#include "base/text.h"

struct cache_entry {
	const char *kind;
	char *path;
	char *about; /* printable */
	u64 bytes;
	time_t used;
};

typedef VEC(struct cache_entry) cache_entry_list;

/* By kind, and then by name. */
void cache__list(cache_entry_list *entries);
/* Has the cache to itself from now on. False if it is in use. */
bool cache__seize(void);
/* After cache__seize(). Returns a negative errno. */
int cache_entry__remove(const struct cache_entry *entry);
void cache_entries__free(cache_entry_list *entries);

#endif
