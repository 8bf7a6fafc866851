/* SPDX-License-Identifier: GPL-2.0-only */
/* From evidence to a verdict. It is a pure function of the folder: no process, no clock, no
 * machine. */
#ifndef VERDICT_VERDICT_H
#define VERDICT_VERDICT_H

#include "evidence/evidence.h"

/*
 * Fills a zeroed result with what was found, and what could not be judged; known bugs come
 * later. Of a soak that was cut short, that is the epochs before.
 */
void evidence__judge(const struct evidence *evidence, struct result *result);

#endif
