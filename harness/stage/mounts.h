/* SPDX-License-Identifier: GPL-2.0-only */
/* Mounts that only this process and its children see, and that end with them. Both need root. */
#ifndef STAGE_MOUNTS_H
#define STAGE_MOUNTS_H

#include "util/util.h"

/* Mounts tracefs if it is nowhere yet. Left to itself, perf would mount it for good. */
void mounts__provide_tracefs(void);
/*
 * Covers /proc/kallsyms with the few symbols that say where the kernel lies, or
 * uncovers it. perf searches the list for them several times as it starts, which
 * is most of the time of a short scenario.
 */
void mounts__abridge_kallsyms(const char *scratch, bool wanted);

#endif
