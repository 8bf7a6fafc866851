/* SPDX-License-Identifier: GPL-2.0-only */
/* The distribution, and the versions of those of its packages that bear on a result. */
#ifndef MACHINE_PACKAGES_H
#define MACHINE_PACKAGES_H
#include <jansson.h>

#include "base/text.h"

/* "Debian GNU/Linux 12 (bookworm)", for the caller to free; NULL if it does not say. */
char *packages__distribution(void);
/*
 * An object of names and versions, as dpkg or rpm has them; NULL if there are none. perf's
 * package is there only if the perf at that path, which may be NULL, is the distribution's.
 */
json_t *packages__versions(const char *perf, bool in_guest);

#endif
