/* SPDX-License-Identifier: GPL-2.0-only */
/* Mapping another process's ring a second time, at no cost to anybody's locked-memory allowance. */
#ifndef MACHINE_RINGS_H
#define MACHINE_RINGS_H

#include "base/util.h"

/* Read-only. NULL, with errno set, on failure. */
void *ring__map_again(int event, size_t size);
/* NULL if this user can do that here. Otherwise a lasting text with the cause and the way round. */
const char *ring__second_mapping_lack(void);

#endif
