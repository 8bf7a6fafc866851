/* SPDX-License-Identifier: GPL-2.0-only */
/* The guests' part of the cache. */
#ifndef GUEST_CACHE_H
#define GUEST_CACHE_H

/* The absolute path of an entry, which need not exist. The caller frees it. */
char *cache__path(const char *name);
/* Makes the cache, and waits for the right to change it. Returns a descriptor to close. */
int cache__lock(void);

#endif
