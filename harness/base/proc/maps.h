/* SPDX-License-Identifier: GPL-2.0-only */
/* A process's address space, as /proc shows it. */
#ifndef PROC_MAPS_H
#define PROC_MAPS_H
#include <sys/types.h>

#include "base/util.h"

struct map {
	u64 start, end, offset;
	bool executable;
	const char *path; /* a lasting text; "" if it has none */
};

typedef VEC(struct map) map_list;

/* Appends to the list; nothing if the process is gone, or not ours to look into. */
void maps__read(pid_t pid, map_list *maps);

#endif
