/* SPDX-License-Identifier: GPL-2.0-only */
/* The distribution's kernel packages, through apt.sh. Both functions need the cache's lock. */
#ifndef GUEST_DISTRO_H
#define GUEST_DISTRO_H

#include "base/text.h"

#define DISTRO_NEWEST "newest"

/*
 * Finds the newest kernel of a version such as "6.12", or of all for DISTRO_NEWEST, in any
 * suite; for NULL, in the machine's own. found->at[0] is its release, as in uname -r.
 */
int distro__find(const char *version, const char *work, struct strv *found, char **error);
/* Downloads its packages into the folder work, and adds their paths. */
int distro__download(const struct strv *found, const char *work, struct strv *paths, char **error);

#endif
