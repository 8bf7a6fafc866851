/* SPDX-License-Identifier: GPL-2.0-only */
/* Mounts that only this process and its children see, and that end with them. Both need root. */
#ifndef STAGE_MOUNTS_H
#define STAGE_MOUNTS_H

/* Mounts tracefs if it is nowhere yet. Left to itself, perf would mount it for good. */
void mounts__provide_tracefs(void);
/*
 * Puts a copy over /proc/kallsyms. perf reads it four times as it starts, and the
 * kernel's formatting of it is half the time of a quick case.
 */
void mounts__freeze_kallsyms(const char *scratch);

#endif
