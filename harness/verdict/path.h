/* SPDX-License-Identifier: GPL-2.0-only */
/* A case that did not reach the path that it tests is broken, or skips. It never passes. */
#ifndef VERDICT_PATH_H
#define VERDICT_PATH_H

struct judge;

/* Once the oracles have judged a run on a workload. */
void path__check(const struct judge *judge);

#endif
