/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads a stretch of a file on a second thread, since the kernel's copy costs as much as parsing.
 */
#ifndef PERFDATA_READ_AHEAD_H
#define PERFDATA_READ_AHEAD_H

#include "base/util.h"

struct read_ahead;

/* Each piece has headroom bytes before it, for the caller's use. NULL if no thread can be had. */
struct read_ahead *read_ahead__start(int fd, u64 offset, u64 size, size_t headroom);
/*
 * The size of the next piece, which stays until the second call after this one. After a result of
 * 0, for the end, or a negative errno, only read_ahead__stop() may be called.
 */
ssize_t read_ahead__next(struct read_ahead *ahead, u8 **piece);
/* Takes NULL too. */
void read_ahead__stop(struct read_ahead *ahead);

#endif
