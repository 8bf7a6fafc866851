/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The folder in which builds, sources and guests' kernels are kept between runs.
 * scripts/lib/cache.sh is the scripts' side of the same rules: whoever uses the cache holds a
 * shared lock, and marks each entry that it takes with the time.
 */
#ifndef CACHE_ROOT_H
#define CACHE_ROOT_H
#define CACHE_LOCK "in-use.lock"

/* Its absolute path. It need not exist. */
const char *cache__root(void);
/* Keeps the cache from being pruned until this process has ended. */
void cache__hold(void);
/* Notes that an entry is used now. */
void cache__touch(const char *entry);

/* run/guest/cache.c */

/* The absolute path of an entry, which need not exist. The caller frees it. */
char *cache__path(const char *name);
/* Makes the cache, and waits for the right to change it. Returns a descriptor to close. */
int cache__lock(void);

#endif
