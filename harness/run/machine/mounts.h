/* SPDX-License-Identifier: GPL-2.0-only */
/* Mounts that only this process and its children see, and that end with them. They need root. */
#ifndef MACHINE_MOUNTS_H
#define MACHINE_MOUNTS_H

#include "base/util.h"

/* Mounts tracefs if it is nowhere yet, which perf would do for good; and our own /proc. */
void mounts__provide(void);
/* False in a PID namespace that still has its parent's /proc, where every id is another's. */
bool mounts__proc_is_ours(void);
/*
 * Covers /proc/kallsyms with the few symbols that say where the kernel lies, or
 * uncovers it. perf searches the list for them several times as it starts, which
 * is most of the time of a short scenario.
 */
void mounts__abridge_kallsyms(const char *scratch, bool wanted);
/* Mounts a tmpfs on a folder, for this process and its children alone. Or a negative errno. */
int mounts__cover(const char *folder);

#endif
