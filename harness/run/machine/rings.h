/* SPDX-License-Identifier: GPL-2.0-only */
/* Rings, and the allowance of locked memory that they are charged to. */
#ifndef MACHINE_RINGS_H
#define MACHINE_RINGS_H

#include "base/util.h"

/* Whether this user can map that many now. A size of 0 stands for a recorder's usual one. */
bool rings__can_lock(u64 rings, u64 bytes);
/* Maps another process's ring read-only, at no cost to anybody's allowance. NULL, with errno set,
 * on failure. */
void *ring__map_again(int event, size_t size);
/* NULL if this user can do that here. Otherwise a lasting text with the cause and the way round. */
const char *ring__second_mapping_lack(void);

#endif
